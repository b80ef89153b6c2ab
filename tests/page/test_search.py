"""The search box takes the usual words."""

BILINEAR = ["Bilinear", "Bilinear, align_corners"]
_READINGS = {
    "bilinear": ["mode: linear"],
    "bicubic": ["mode: cubic"],
    "fp16": ["type: float16"],
    "half": ["type: float16"],
    "BF16": ["type: bfloat16"],
    "torch.float16": ["type: float16"],
    "channels_last": ["layout: NHWC"],
    "channels last": ["layout: NHWC"],
    "nhwc": ["layout: NHWC"],
    "gradient": ["direction: backward"],
    "align_corners": ["convention: align_corners"],
    'F.interpolate(mode="bilinear", align_corners=False)': [
        "operator: resize",
        "mode: linear",
        "convention: half_pixel",
    ],
    "half pixel half": ["convention: half_pixel", "type: float16"],
    "linear half_pixel float16": ["mode: linear", "convention: half_pixel", "type: float16"],
    "resize linear": ["operator: resize", "mode: linear"],
    "pixel shuffle": ["call: PixelShuffle"],
    "nearest-exact": ["call: Nearest-exact"],
    "cv2.INTER_AREA": ["call: Area"],
    "pixelshuffle": ["call: PixelShuffle"],
    "by scale on mlu": ["sizing: by scale", "backend: mlu (emulated)"],
    "round_prefer_ceil": ["feature: round_prefer_ceil"],
}


def test_it_shows_how_it_read_each_word(reader, mixed):
    reader.visit(mixed)
    for text, reading in _READINGS.items():
        shown = reader.search(text).texts("#reading .badge")
        assert [words.partition(" → ")[2] for words in shown] == reading, text
        assert reader.texts("#reading .caution") == []


def test_words_narrow_both_tables(reader, mixed):
    assert reader.visit(mixed).search("bilinear").calls() == BILINEAR
    assert reader.search("bilinear align_corners").calls() == BILINEAR[1:]
    assert reader.search("INTER_AREA").calls() == ["Area"]
    assert reader.features()[:2] == ["area", "float32"]
    assert reader.search("area").calls() == ["Area", "Adaptive average"]  # which is torch's "area"
    assert reader.search("pixelshuffle").features()[0] == "depth_to_space, CRD"
    assert len(reader.search("mlu partial").backends()) == 2


def test_two_values_of_one_facet_are_alternatives(reader, mixed):
    reader.visit(mixed).search("bilinear half_pixel fp16 fp32")
    assert reader.texts("#answers-table .row-name div") == ["float16, forward", "float32, forward"]


def test_a_word_that_contradicts_a_filter_selects_nothing(reader, mixed):
    reader.visit(mixed).choose(type="float32").search("fp16")
    assert (reader.calls(), reader.features()) == ([], [])


def test_pillow_s_filter_is_unknown_to_a_report_without_antialiasing(reader, mixed):
    assert "“Image.BILINEAR”" in reader.visit(mixed).search("Image.BILINEAR").text("#reading .caution")
    assert reader.texts("#reading .badge") == []


def test_an_unknown_word_is_named(reader, mixed):
    reader.visit(mixed).search("bilinear flot16")
    assert all(words in reader.text("#reading .caution") for words in ("“flot16”", "float16"))
    assert reader.calls() == BILINEAR


def test_a_negation_is_never_read_as_its_opposite(reader, namesakes):
    reader.visit(namesakes)
    for text in ("antialias=False", "antialias = False", "antialias: off", "no antialias", "non-antialiased"):
        assert reader.search(f"bilinear {text}").calls() == BILINEAR, text
        assert reader.texts("#reading .caution") == []
    for text in ("without align_corners", "align_corners=0", "align_corners = None", "align_corners false"):
        assert reader.search(f"bilinear {text}").calls() == ["Bilinear", "Bilinear, antialias"], text
    for text in ("not nhwc", "-nhwc", "!nhwc", "layout != NHWC", "not in channels last"):
        assert reader.search(text).text("#answers-table .corner small") == "float32, forward, NCHW", text
    assert reader.search("nhwc not nhwc").calls() == []
    assert [name[:4] for name in reader.search("not on mlu").backends()] == ["flat"]
    assert "cannot be negated" in reader.search("not nearest-exact").text("#reading .caution")
    assert "Nearest" in reader.calls()


def test_a_pasted_call_is_read_by_its_arguments(reader, namesakes):
    reader.visit(namesakes).search("F.interpolate(x, scale_factor=0.5, mode = 'bilinear', antialias=False)")
    assert reader.calls() == BILINEAR
    assert reader.text("#answers-table .corner small") == "float32, forward, by scale"
    assert reader.search("bilinear size=(8, 8)").text("#answers-table .corner small") == "float32, forward, by size"
    assert reader.search('coordinate_transformation_mode="asymmetric"').calls() == ["Nearest"]


def test_a_number_alone_selects_nothing(reader, namesakes):
    reader.visit(namesakes)
    for text in ("a=-0.5", "2.5", "4 channels"):
        assert reader.search(text).texts("#reading .badge") == [], text
    assert reader.search("rank 5").texts("#reading .badge") == ["rank 5 → feature: rank 5"]


def test_trilinear_is_not_safe_where_3d_input_is_declined(reader, namesakes):
    assert reader.visit(namesakes).answer("Bilinear", "flat").get_attribute("data-kind") == "safe"
    assert reader.search("trilinear").calls() == []
    assert reader.texts("#matrix tr.feature >> nth=0 >> td")[0] == "∅ unsupported"


def test_a_framework_s_word_leads_to_the_call_that_it_means(reader, namesakes):
    assert reader.visit(namesakes).search("PIL.Image.BILINEAR").calls() == ["Bilinear, antialias"]
    assert reader.search("resample=Image.Resampling.NEAREST").calls() == ["Nearest-exact"]
    assert "“Nearest-exact”" in reader.search("tf.image.resize nearest").text("#reading .caution")
    assert "asymmetric" in reader.search("nearest align_corners=False").text("#reading .caution")
    assert reader.search("F.interpolate nearest").texts("#reading .caution") == []


def test_an_example_leaves_the_keyboard_in_the_search_box(reader, mixed):
    reader.visit(mixed).page.focus("#reading a")
    assert reader.press("Enter").page.evaluate("document.activeElement.id") == "search"
