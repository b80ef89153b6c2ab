import json

import pytest

from conformance import Case
from conformance.backends.frameworks.recipe import describe_method
from conformance.backends.registry import FRAMEWORKS
from conformance.errors import InputError
from conformance.explain.catalogue import all_methods
from conformance.porting.answers import code_for
from conformance.porting.reading import read_call
from tests.conftest import needs_backend


@pytest.mark.parametrize("framework", FRAMEWORKS)
def test_every_call_that_an_adapter_writes_reads_back(framework):
    read = 0
    for method in (m for m in all_methods() if not m.coordinates.startswith(("pytorch", "half_pixel_"))):
        try:
            code = code_for(framework, Case(shape="1x1x5x9", size="8x4", **method._asdict()))
        except NotImplementedError:
            continue
        code = code.removeprefix("y = [").partition(" for image")[0].replace("code, options = ", "").splitlines()[0]
        assert read_call(code.partition(", ")[2] if framework == "litert" else code, framework).method == method
        read += 1
    assert read >= 4


@pytest.mark.parametrize(
    ("call", "meaning"),
    [
        ("F.interpolate(x, scale_factor=2)", "nearest, asymmetric, floor"),
        ("nn.Upsample(None, 2, 'bilinear', True)", "linear, align_corners"),
        ("tf.image.resize(x, [h, w])", "linear, half_pixel"),
        ("tf.compat.v1.image.resize_bilinear(x, size)", "linear, asymmetric"),
        ("tf.image.resize(x, s, method=tf.image.ResizeMethod.BICUBIC)", "cubic, half_pixel, a=-0.5, exclude_outside"),
        ("jax.image.resize(x, shape, 'bilinear')", "linear, half_pixel, exclude_outside, antialias"),
        ("cv2.resize(image, (64, 48), interpolation=cv2.INTER_AREA)", "area"),
        ("img.resize((64, 48))", "cubic, half_pixel, a=-0.5, exclude_outside, antialias"),
    ],
)
def test_calls_as_people_write_them(call, meaning):
    assert describe_method(read_call(call).method) == meaning


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("not python", "one Python call"),
        ("resize(x)", "--from"),
        ("F.interpolate(x, 4, mode=chosen)", "write its value out"),
        ("F.interpolate(x, 4, align_corner=True)", "did you mean 'align_corners'"),
    ],
)
def test_calls_that_cannot_be_read(call, message):
    with pytest.raises(InputError, match=message):
        read_call(call)


def test_the_three_answers(cli):
    targets = ("litert", "onnxruntime", "pillow")
    for name in ("torch", *targets):
        needs_backend(name)
    done = cli(
        "port", "F.interpolate(x, size=(20, 30))", "--json", *(word for name in targets for word in ("--to", name))
    )
    answers = {answer["framework"]: answer for answer in json.loads(done.stdout)["answers"]}
    assert [answers[name]["answer"] for name in targets] == [
        "the same",
        "the same except at these sizes",
        "not expressible",
    ]
    assert "14x14→2x2" in answers["onnxruntime"]["exceptions"]["it picks other pixels"]
    assert "nearest_mode='floor'" in answers["onnxruntime"]["code"]
