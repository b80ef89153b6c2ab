"""`conformance port` gives an answer that is right for the user's own call, or refuses."""

import json
import sys

import numpy as np
import pytest

from conformance.backends.frameworks.registry import FRAMEWORKS
from conformance.cli.app import make_app
from conformance.errors import InputError
from tests.conftest import needs_backend


@pytest.fixture
def without_frameworks(monkeypatch, capsys):
    """Runs the command in this process, as on a plain install, and gives its status and what it printed."""
    for framework in FRAMEWORKS.values():
        monkeypatch.setitem(sys.modules, framework.modules[0], None)

    def port(*arguments):
        with pytest.raises(SystemExit) as ended:
            make_app()(["port", *arguments])
        return ended.value.code, capsys.readouterr().out

    return port


@pytest.fixture
def read(without_frameworks):
    return lambda *arguments: json.loads(without_frameworks(*arguments, "--json")[1])


@pytest.mark.parametrize("call", ["nn.UpsamplingBilinear2d(scale_factor=2)", "F.upsample_bilinear(x, size=(8, 8))"])
def test_the_functions_name_decides_the_meaning(read, call):
    assert read(call)["meaning"] == "linear, align_corners"


@pytest.mark.parametrize(
    ("call", "name"),
    [
        ("F.relu(x)", "F.relu"),
        ("cv2.pyrDown(img)", "cv2.pyrDown"),
        ("make_node('Upsample', mode='linear')", "Upsample"),
        ("F.adaptive_avg_pool2d(x, (4, 4))", "F.adaptive_avg_pool2d"),
    ],
)
def test_another_function_is_refused_by_name(read, call, name):
    with pytest.raises(InputError, match=name):
        read(call)


@pytest.mark.parametrize(
    ("call", "not_read"),
    [
        ("cv2.resize(img, (8, 6), interpolation=cv2.INTER_CUBIC).astype(np.float32)", ["….astype(np.float32)"]),
        ("F.interpolate(x[None], (6, 8), mode='bicubic').squeeze(0)", ["….squeeze(0)", "x[None]"]),
        ("y = nn.Upsample((6, 8), mode='bicubic')(x)", ["y = …(x)"]),
    ],
)
def test_a_chained_call_is_read_as_the_inner_one(read, call, not_read):
    result = read(call)
    assert result["case"] == "resize-cubic-1x3x24x40-size=6x8-half_pixel-float32-NCHW-forward"
    assert result["not_read"] == not_read


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("F.interpolate(F.interpolate(x, 4, mode='area'), 8)", "two resizes"),
        ("y = F.interpolate(x, 4); y = y.clamp(0, 1)", "several statements"),
        ("F.interpolate(x, 4, mode='bilinear', align_corners=self.align_corners)", "in place of self.align_corners"),
        ("F.interpolate(x, scale_factor=self.scale)", "in place of self.scale"),
        ("F.interpolate(x, 4, mode='bilinear', align_corners='False')", "True or False"),
        ("tf.image.resize(x, [8, 8], align_corners=True)", "unknown argument 'align_corners'"),
        ("cv2.resize(img, (8, 8), antialias=True)", "unknown argument 'antialias'"),
    ],
)
def test_what_the_text_does_not_settle_is_refused(read, call, message):
    with pytest.raises(InputError, match=message):
        read(call)


@pytest.mark.parametrize(
    ("call", "shape", "message"),
    [
        ("F.interpolate(x, 8, mode='bilinear')", "1x3x5", "resizes 2 spatial axes"),
        ("jax.image.resize(x, (1, 6, 8, 8), 'linear')", "1x3x5x5", "keep the batch and the channels"),
    ],
)
def test_a_call_that_does_not_fit_the_shape_is_refused(read, call, shape, message):
    with pytest.raises(InputError, match=message):
        read(call, "--shape", shape)


def test_an_example_is_not_passed_off_as_the_users_size(read):
    result = read("tf.image.resize(x, [h, w])", "--shape", "1x3x8x8", "--to", "torch")
    assert result["answers"][0]["code"].endswith("# example values, not from your call: the size 36x25")
    assert result["given"] == {"shape": True, "size": False}
    assert "example" not in json.dumps(read("tf.image.resize(x, [4, 6])", "--shape", "1x3x8x8"))


def test_the_code_has_the_users_size_even_without_a_shape(read):
    [pillow] = read("cv2.resize(img, (16, 12))", "--to", "pillow")["answers"]
    assert "size=(16, 12)" in pillow["code"]


def test_paddle_is_given_a_size_for_the_area_of_torch(read):
    result = read("F.interpolate(x, scale_factor=0.5, mode='area')", "--shape", "1x3x8x6", "--to", "paddle")
    [paddle] = result["answers"]
    assert "size=[4, 3]" in paddle["code"]


def test_nothing_is_said_to_have_run_where_nothing_is_installed(without_frameworks):
    status, text = without_frameworks("cv2.resize(img, (8, 8))", "--to", "torch")
    assert status == 0
    assert "torch: not checked (opencv is not installed" in text
    assert " run" not in text
    assert without_frameworks("cv2.resize(img, (8, 8))", "--to", "torch", "--require-checked")[0] == 1


def answered(cli, *arguments):
    return json.loads(cli("port", *arguments, "--json").stdout)


def test_where_nothing_is_the_same_the_closest_call_is_measured(cli, tmp_path):
    needs_backend("opencv")
    needs_backend("pillow")
    call = "img.resize((224, 224), Image.BILINEAR)"
    [opencv] = answered(cli, call, "--shape", "1x3x480x640", "--to", "opencv")["answers"]
    assert (opencv["answer"], opencv["code"]) == ("not expressible", "")
    for key, flag, mean in (("closest", "INTER_AREA", 7.7), ("namesake", "INTER_LINEAR", 31.6)):
        assert flag in opencv[key]["code"]
        assert [opencv[key][dtype]["mean"] for dtype in ("float32", "uint8")] == pytest.approx([mean] * 2, abs=0.2)


def test_the_gap_on_the_users_image_is_that_of_the_real_calls(cli):
    needs_backend("opencv")
    needs_backend("pillow")
    import cv2
    from PIL import Image

    pixels = np.random.default_rng(0).integers(0, 256, (60, 90, 3), np.uint8).cumsum(axis=1, dtype=np.uint8)
    Image.fromarray(pixels).save("photo.png")
    options = "--image", "photo.png", "--picture", "gap.png", "--to", "opencv"
    [opencv] = answered(cli, "img.resize((20, 25), Image.BILINEAR)", *options)["answers"]
    theirs = np.asarray(Image.fromarray(pixels).resize((20, 25), Image.BILINEAR), float)
    gap = np.abs(theirs - cv2.resize(pixels, (20, 25)))
    assert opencv["namesake"]["uint8"] == pytest.approx({"mean": gap.mean(), "largest": gap.max()})
    assert Image.open("gap.png").width > 1000


def test_the_users_own_call_gives_the_size_and_not_the_adapter(cli):
    needs_backend("opencv")
    needs_backend("onnxruntime")
    result = answered(cli, "cv2.resize(img, None, fx=1.75, fy=1.0)", "--shape", "1x1x2x5", "--to", "onnxruntime")
    assert result["source"]["code"] == "y = cv2.resize(x, None, fx=1.75, fy=1.0)"
    [onnxruntime] = result["answers"]
    assert (onnxruntime["answer"], onnxruntime["reason"]) == ("not expressible", "2x5→2x9: its size is 2x8")


def test_the_text_is_never_evaluated(cli, tmp_path):
    needs_backend("opencv")
    cli("port", "cv2.resize(open('made', 'w'), (open('made', 'w').close(), 8))", "--to", "opencv")
    assert not (tmp_path / "made").exists()


def test_a_difference_at_the_users_size_comes_first(cli):
    needs_backend("opencv")
    needs_backend("onnxruntime")
    call = "cv2.resize(img, (2, 2), interpolation=cv2.INTER_NEAREST)"
    text = cli("port", call, "--shape", "1x1x14x14", "--to", "onnxruntime").stdout
    assert "onnxruntime: differs at this size (14x14→2x2: it picks other pixels)" in text
    assert "Both sides were run" in text


def test_a_source_that_fails_at_the_users_size_is_reported(cli):
    needs_backend("opencv")
    call = "cv2.resize(img, (4, 4), interpolation=cv2.INTER_AREA)"  # not of five channels, unless the ratio is whole
    done = cli("port", call, "--shape", "1x5x9x9", "--to", "pillow", status=2)
    assert "opencv does not run this call at 9x9→4x4" in done.stderr


@pytest.mark.parametrize(("option", "message"), [("--start-timeout", "cannot start"), ("--timeout", "does not run")])
def test_the_time_limits_can_be_set(cli, option, message):
    needs_backend("pillow")
    done = cli("port", "img.resize((3000, 3000))", "--to", "jax", option, "0.001", status=1)
    assert message in done.stderr


def test_where_the_real_call_departs_from_its_meaning_that_is_said(cli):
    needs_backend("opencv")
    call = "cv2.resize(img, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)"
    departures = answered(cli, call, "--shape", "1x3x8x8", "--to", "opencv")["source"]["departures"]
    sizes = [size for listed in departures.values() for size in listed]
    assert "9x9→4x4" in sizes  # its boxes are 2 wide, and not 9/4
    assert "8x8→4x4" not in sizes


def test_not_expressible_leaves_open_that_another_call_coincides(read):
    [pillow] = read("F.interpolate(x, scale_factor=2)", "--shape", "1x3x8x8", "--to", "pillow")["answers"]
    assert pillow["answer"] == "not expressible"
    assert "another meaning may give the same values at particular sizes" in pillow["reason"]


def test_an_extent_that_is_written_out_is_kept(read):
    def pillow(height, *shape):
        return read(f"cv2.resize(img, (w, {height}))", *shape, "--to", "pillow")["answers"][0]

    assert pillow(50, "--shape", "1x3x100x100")["code"] == ""
    code = pillow(256, "--shape", "1x3x100x100")["code"]
    assert "size=(200, 256)" in code
    assert code.endswith("not from your call: the output width 200")
    assert "size=(80, 5)" in pillow(5)["code"]


@pytest.mark.parametrize(
    "image",
    [
        "Image.open(p).quantize(16)",
        "img.convert(mode)",
        "img.convert(mode=self.mode).copy()",
        "Image.new(mode, (4, 4))",
        "Image.fromarray(a, 'P')",
        "flip(img.quantize())",
    ],
)
def test_an_image_that_may_have_a_palette_is_refused(read, image):
    with pytest.raises(InputError, match="mode"):
        read(f"{image}.resize((8, 8))", "--from", "pillow")
    assert read(f"{image}.resize((8, 8), Image.NEAREST)", "--from", "pillow")["meaning"].startswith("nearest")
    assert read(f"{image}.convert('RGB').resize((8, 8))", "--from", "pillow")["meaning"].startswith("cubic")


def saved(pixels, mode=None):
    needs_backend("pillow")
    from PIL import Image

    Image.fromarray(np.asarray(pixels, np.uint8)).convert(mode).save("image.png")
    return "--image", "image.png"


NOISE = np.random.default_rng(0).integers(0, 256, (48, 64))


def test_a_clip_that_noise_around_zero_would_hide_is_a_difference(cli):
    needs_backend("skimage")
    call = "skimage.transform.resize(x, (32, 32), mode='constant', anti_aliasing=False)"
    [scipy] = answered(cli, call, "--shape", "1x1x16x16", "--to", "scipy")["answers"]
    assert (scipy["at_this_size"], scipy["gap"]["same"]) == (True, False)


def test_a_mask_gets_the_closest_call_for_its_type(cli):
    needs_backend("skimage")
    needs_backend("opencv")
    call = "skimage.transform.resize(mask, (20, 25), order=0)"
    [opencv] = answered(cli, call, *saved(NOISE > 128), "--to", "opencv")["answers"]
    assert "INTER_NEAREST_EXACT" in opencv["closest_in_uint8"]["code"]


def test_the_closest_call_is_found_in_any_channel(cli):
    needs_backend("opencv")
    image = saved(np.dstack([0 * NOISE, NOISE, NOISE]))
    [opencv] = answered(cli, "img.resize((15, 11), Image.BILINEAR)", *image, "--to", "opencv")["answers"]
    assert "INTER_AREA" in opencv["closest"]["code"]


def test_the_closest_call_runs_on_the_users_channels(cli):
    needs_backend("opencv")
    needs_backend("skimage")
    call = "skimage.transform.resize_local_mean(x, (3, 3))"
    [opencv] = answered(cli, call, "--shape", "1x8x10x10", "--to", "opencv")["answers"]
    assert "INTER_AREA" not in opencv["closest"]["code"]


def test_a_coincidence_on_the_users_image_is_called_that(cli):
    needs_backend("opencv")
    text = cli("port", "img.resize((20, 20), Image.LANCZOS)", *saved(0 * NOISE + 9), "--to", "opencv").stdout
    assert "gives the same in float32 on your image" in text


def test_a_file_with_a_palette_must_be_converted_for_pillow(cli):
    image = saved(NOISE, "P")
    assert "its mode, P," in cli("port", "img.resize((8, 8))", *image, status=2).stderr
    assert answered(cli, "img.convert('RGB').resize((8, 8))", *image, "--to", "pillow")["notes"] == []
