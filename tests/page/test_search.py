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


def test_an_unknown_word_is_named(reader, mixed):
    reader.visit(mixed).search("bilinear flot16")
    assert all(words in reader.text("#reading .caution") for words in ("“flot16”", "float16"))
    assert reader.calls() == BILINEAR
