"""What `port` knows of each function, against the real one."""

import json
import subprocess
import sys
from functools import cache

import numpy as np
import pytest

import reference
from conformance.errors import InputError
from conformance.operators.resize.porting.libraries import LIBRARIES, onnx, opencv, pillow
from conformance.operators.resize.porting.question import pose
from conformance.operators.resize.porting.reading import read_call
from conformance.operators.resize.porting.signatures import REQUIRED
from tests.conftest import ROOT, needs_backend

SHAPE = "1x3x7x13"
NODE = "helper.make_node('Resize', ['x', '', '', 'sizes'], ['y'], {}); constants = {{'sizes': [1, 3, 9, 5]}}".format
OPENVINO = "ops.interpolate(x, np.array([9, 5]), {}, axes=np.array([2, 3]))".format
# A call is run at SHAPE unless another stands beside it.
READ = {
    "torch": [
        "F.interpolate(x, (9, 5))",
        "F.interpolate(x, (9, 5), mode='bilinear', align_corners=None, antialias=None)",
        "F.interpolate(x, 9, None, 'bilinear', True)",
        "F.interpolate(x, (9, 5), None, 'bicubic', False, None, True)",
        "F.interpolate(input=x, scale_factor=1.5, mode='bicubic')",
        "F.interpolate(x, scale_factor=1/3, mode='bilinear', recompute_scale_factor=False)",
        "F.interpolate(x, scale_factor=(1.5, 0.5), mode='bilinear', align_corners=True)",
        "F.interpolate(x, scale_factor=0.6, mode='area')",
        "F.interpolate(x, size=[9, 5], mode='nearest-exact')",
        "F.interpolate(x, size=[9, 5], mode='lanczos', antialias=True)",
        ("F.interpolate(x, size=9, mode='linear')", "1x2x7"),
        ("torch.nn.functional.interpolate(x, size=5, mode='trilinear')", "1x2x3x4x7"),
        "F.upsample(x, size=(9, 5), mode='bilinear')",
        "F.upsample_nearest(x, scale_factor=2)",
        "F.upsample_bilinear(x, (9, 5))",
        "nn.Upsample(None, 2, 'bilinear', True)(x)",
        "nn.UpsamplingNearest2d((9, 5))(x)",
        "nn.UpsamplingBilinear2d(scale_factor=2)(x)",
    ],
    "paddle": [
        "paddle.nn.functional.interpolate(x, [9, 5])",
        "paddle.nn.functional.interpolate(x, [9, 5], None, 'BILINEAR', False, 1)",
        "paddle.nn.functional.interpolate(x, [9, 5], mode='bilinear', align_corners=True, align_mode=1)",
        "paddle.nn.functional.interpolate(x, [9, 5], mode='bicubic', align_mode=1)",
        "paddle.nn.functional.interpolate(x, [9, 5], mode='bilinear', antialias=True, align_mode=1)",
        "paddle.nn.functional.interpolate(x, [9, 5], mode='bicubic', antialias=True)",
        "paddle.nn.functional.interpolate(x, 5, mode='area', align_corners=True)",
        "paddle.nn.functional.interpolate(last, [9, 5], mode='bilinear', data_format='NHWC')",
        ("paddle.nn.functional.interpolate(x, [9], mode='linear')", "1x2x7"),
        "paddle.nn.functional.upsample(x, scale_factor=2, mode='bilinear')",
        "paddle.nn.Upsample(scale_factor=[2, 3], mode='bicubic', align_corners=True)(x)",
        "paddle.nn.UpsamplingNearest2D(9)(x)",
        "paddle.nn.UpsamplingBilinear2D(9)(x)",
        "paddle.nn.UpsamplingBilinear2D(scale_factor=2)(x)",
    ],
    "tensorflow": [
        "tf.image.resize(last, [9, 5])",
        "tf.image.resize(img, (9, 5), 'bicubic', False, True)",
        "tf.image.resize(last, tf.constant([9, 5]), method=tf.image.ResizeMethod.BICUBIC)",
        "tf.image.resize(last, [9, 5], tf.image.ResizeMethod.NEAREST_NEIGHBOR, antialias=True)",
        "tf.image.resize(last, [9, 5], tf.image.ResizeMethod.AREA, antialias=True)",
        "tf.image.resize(last, [9, 5], tf.image.ResizeMethod.LANCZOS3)",
        "tf.image.resize(last, [9, 5], tf.image.ResizeMethod.LANCZOS5, antialias=True)",
        "tf.compat.v1.image.resize(last, [9, 5])",
        "tf.compat.v1.image.resize(last, [9, 5], 'bilinear', True)",
        "tf.compat.v1.image.resize_images(last, [9, 5], 1)",
        "tf.compat.v1.image.resize(last, [9, 5], tf.compat.v1.image.ResizeMethod.BICUBIC)",
        "tf.compat.v1.image.resize(last, [9, 5], tf.compat.v1.image.ResizeMethod.AREA)",
        "tf.compat.v1.image.resize_bilinear(last, [9, 5], False, None, True)",
        "tf.compat.v1.image.resize_bicubic(last, [9, 5], half_pixel_centers=True)",
        "tf.compat.v1.image.resize_nearest_neighbor(last, [9, 5], True)",
        "tf.compat.v1.image.resize_area(last, [9, 5])",
        "tf.compat.v1.image.resize_bilinear(last, [9, 5], align_corners=None, half_pixel_centers=None)",
        "tf.raw_ops.ResizeBilinear(images=last, size=[9, 5], align_corners=True)",
        "tf.raw_ops.ResizeBicubic(images=last, size=[9, 5])",
        "tf.raw_ops.ResizeNearestNeighbor(images=last, size=[9, 5], half_pixel_centers=True)",
        "tf.raw_ops.ResizeArea(images=last, size=[9, 5])",
    ],
    "jax": [
        "jax.image.resize(x, (1, 3, 9, 5), 'bilinear')",
        "jax.image.resize(last, (1, 9, 5, 3), 'bicubic', False)",
        "jax.image.resize(img, (9, 5, 3), jax.image.ResizeMethod.NEAREST)",
        "jax.image.resize(x, (1, 3, 9, 5), jax.image.ResizeMethod.CUBIC_PYTORCH)",
        "jax.image.resize(x, (1, 3, 9, 5), 'bicubic-pytorch', antialias=False)",
        "jax.image.resize(x, (1, 3, 9, 5), 'area', antialias=False)",
        "jax.image.resize(x, (1, 3, 9, 5), 'area')",
    ],
    "opencv": [
        "cv2.resize(img, (5, 9))",
        "cv2.resize(img, (5, 9), 3, interpolation=None)",
        "cv2.resize(img, (5, 9), 0, 0, cv2.INTER_AREA)",
        "cv2.resize(img, (5, 9), cv2.INTER_NEAREST)",
        "cv2.resize(img, (5, 9), None, 0, 0, cv2.INTER_CUBIC)",
        "cv2.resize(img, (5, 9), fx=2, fy=2, interpolation=0)",
        "cv2.resize(img, (0, 0), fx=1.25, fy=2, interpolation=cv2.INTER_LINEAR)",
        "cv2.resize(img, None, fx=2, fy=3, interpolation=cv2.INTER_NEAREST_EXACT)",
        "cv.resize(src=img, dsize=[5, 4], interpolation=cv.INTER_AREA)",
    ],
    "pillow": [
        "img.resize((5, 9))",
        "img.resize(size=(5, 9), resample=Image.Resampling.BILINEAR)",
        "img.resize([5, 9], PIL.Image.LANCZOS, None, None)",
        "img.copy().resize((5, 9), 0)",
    ],
    "onnxruntime": [
        NODE("name='up'"),
        "helper.make_node('Resize', ['last', '', 's'], ['y'], axes=[-3, -2]); constants = {'s': [2, 3]}",
        NODE("mode='linear', antialias=1, exclude_outside=1"),
        NODE("mode='cubic', cubic_coeff_a=-0.5, coordinate_transformation_mode='asymmetric', nearest_mode='ceil'"),
        "helper.make_node('Resize', ['x', '', 's'], ['y'], mode='linear'); constants = {'s': [1, 1, 1.5, 0.5]}",
        "helper.make_node('Resize', ['last', '', 's'], ['y'], mode='linear'); constants = {'s': [1, 2, 3, 1]}",
        "helper.make_node('Resize', ['x', '', '', 'size'], ['y'], axes=[2, 3]); constants = {'size': [9, 5]}",
    ],
    "openvino": [
        OPENVINO("'nearest', 'sizes'"),
        OPENVINO("'nearest', 'sizes', [0, 0, 0, 0], None, 'asymmetric', 'floor', True"),
        OPENVINO("'LINEAR_ONNX', 'sizes', antialias=True"),
        OPENVINO("'cubic', 'sizes', cube_coeff=-0.5"),
        OPENVINO("'bilinear_pillow', 'sizes', coordinate_transformation_mode='align_corners'"),
        OPENVINO("'bicubic_pillow', 'sizes', cube_coeff=-0.5"),
        "ops.interpolate(x, np.array([1, 3, 9, 5]), 'linear_onnx', 'sizes')",
        "ops.interpolate(last, np.array([2, 1.5], np.float32), 'linear_onnx', 'scales', axes=np.array([1, 2]))",
    ],
    "litert": [],
}
REJECTED = {
    "torch": [
        "F.interpolate(x)",
        "F.interpolate(x, (9, 5), 2)",
        "F.interpolate(x, (9, 5), mode='nearest', align_corners=False)",
        "F.interpolate(x, (9, 5), mode='BILINEAR')",
        "F.interpolate(x, (9, 5), mode='linear')",
        "F.interpolate(x, (9, 5), mode='trilinear')",
        "F.interpolate(x, (9, 5), mode='lanczos')",
        "F.interpolate(x, (9, 5), antialias=True)",
        "F.interpolate(x, (9, 5), mode='bilinear', align_corners='False')",
        "F.interpolate(x, (9, 5), mode='bilinear', align_corners=1)",
        "F.interpolate(x, (9, 5), mode='bilinear', align_corners=0)",
        "F.interpolate(x, (9.0, 5.0))",
        "F.interpolate(x, [9])",
        "F.interpolate(x, (9, 5), data_format='NHWC')",
        "nn.Upsample((9, 5), mode='bilinear', antialias=True)(x)",
    ],
    "paddle": [
        "paddle.nn.functional.interpolate(x, 9, mode='bilinear')",
        "paddle.nn.Upsample(9, mode='bilinear')(x)",
        "paddle.nn.functional.interpolate(x, [9, 5], align_corners=True)",
        "paddle.nn.functional.interpolate(x, [9, 5], mode='bilinear', align_corners=1)",
        "paddle.nn.functional.interpolate(x, [9, 5], mode='bilinear', align_mode=2)",
        "paddle.nn.functional.interpolate(x, [9, 5], mode='bilinear', data_format='NCW')",
        "paddle.nn.functional.interpolate(x, scale_factor=2, mode='area')",
    ],
    "tensorflow": [
        "tf.image.resize(last, 9)",
        "tf.image.resize(last, [9, 5], antialias=1)",
        "tf.compat.v1.image.resize_bilinear(last, [9, 5], align_corners=1)",
        "tf.image.resize(last, [9.0, 5.0])",
        "tf.image.resize(last, [9, 5], align_corners=True)",
        "tf.image.resize(last, [9, 5], 'BILINEAR')",
        "tf.image.resize(last, [9, 5], tf.compat.v1.image.ResizeMethod.BILINEAR)",
        "tf.compat.v1.image.resize(last, [9, 5], half_pixel_centers=True)",
        "tf.compat.v1.image.resize_bilinear(last, [9, 5], align_corners=True, half_pixel_centers=True)",
        "tf.raw_ops.ResizeBilinear(last, [9, 5])",
    ],
    "jax": ["jax.image.resize(x, (9, 5, 1, 1, 1), 'linear')", "jax.image.resize(x, (1, 3, 9, 5))"],
    "opencv": [
        "cv2.resize(img, fx=2, fy=2)",
        "cv2.resize(img, None, fx=2)",
        "cv2.resize(img, (0, 0))",
        "cv2.resize(img, 9)",
        "cv2.resize(img, (5.0, 9.0))",
        "cv2.resize(img, (5, 9), interpolation='INTER_AREA')",
    ],
    "pillow": ["img.resize(9)", "img.resize(9, 5)", "img.resize((5, 9), 'BILINEAR')"],
    "onnxruntime": [NODE("mode='bilinear'"), NODE("antialias=1"), NODE("mode='linear', exclude_outside=1")],
    "openvino": ["ops.interpolate(x, np.array([1, 3, 9, 5]), 'nearest')"],
    "litert": [],
}
VALUES = {
    "opencv": {f"cv2.{name}": value for name, value in opencv.FLAGS.items()},
    "pillow": {f"Image.Resampling.{name}": value for name, value in pillow.FILTERS.items()},
}
ONNX_DEFAULTS = (
    "{name: str(helper.get_attribute_value(one.default_value)).removeprefix('b').strip(\"'\")"
    " for name, one in onnx.defs.get_schema('Resize', 19).attributes.items()}"
)
# TensorFlow takes its cubic weights from a table, which costs it about 1e-3.
TOLERANCE = 2e-3
CV2_SIGNATURE = "cv2.resize.__doc__.partition(' ->')[0]"


def calls_of(table, framework):
    """The shape for each call."""
    return dict(call if isinstance(call, tuple) else (call, SHAPE) for call in table[framework])


def input_for(shape):
    return np.random.default_rng(0).random([int(extent) for extent in shape.split("x")], np.float32)


def inspectable(framework):
    """cv2.resize has no Python signature, and an operator's bare name is no function."""
    if framework == "opencv":
        return []
    return [function for function in LIBRARIES[framework].functions if "." in function.name]


@cache
def real_reply(framework):
    needs_backend(framework)
    calls = calls_of(READ, framework) | calls_of(REJECTED, framework)
    further = {"opencv": [CV2_SIGNATURE], "onnxruntime": [ONNX_DEFAULTS]}.get(framework, [])
    request = {
        "calls": {text: input_for(shape).tolist() for text, shape in calls.items()},
        "functions": [function.name for function in inspectable(framework)],
        "values": [*VALUES.get(framework, ()), *further],
    }
    command = [sys.executable, ROOT / "tests/real_calls.py", framework]
    done = subprocess.run(command, input=json.dumps(request), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout.splitlines()[-1])


def faults_in_reading(framework):
    for text, shape in calls_of(READ, framework).items():
        case = pose(read_call(text).meaning, shape).cases[0]
        sizing = {"scale": case.sizing_scale} if case.sizing_scale else {"size": case.size}
        expected = reference.resize(input_for(shape), **sizing, **case.method._asdict())
        if framework == "pillow":
            expected = expected[0, 0]
        elif "img" in text:
            expected = np.moveaxis(expected, 1, -1)[0]
        elif "last" in text:
            expected = np.moveaxis(expected, 1, -1)
        seen = real_reply(framework)["outputs"][text]
        raised = isinstance(seen, str)
        if raised or np.shape(seen) != expected.shape or np.abs(seen - expected).max() > TOLERANCE:
            yield text, str(seen)[:200]


def faults_in_refusing(framework):
    for text, shape in calls_of(REJECTED, framework).items():
        with pytest.raises(InputError):
            pose(read_call(text).meaning, shape)
        if not isinstance(real_reply(framework)["outputs"][text], str):
            yield text


def faults_in_signatures(framework):
    for function in inspectable(framework):
        real = real_reply(framework)["signatures"][function.name]
        parameters = function.positional if framework == "onnxruntime" else function.parameters
        if [parameter.name for parameter in parameters] != [name for name, _, _ in real]:
            yield function.name, real
        for parameter, (name, by_position, default) in zip(parameters, real, strict=False):
            ours = None if parameter.default is REQUIRED else repr(parameter.default)
            if ours != default and name not in ("inputs", "outputs", "precision"):  # these decide nothing
                yield function.name, name, default
            if parameter in function.positional and not by_position:
                yield function.name, name


@pytest.mark.parametrize("framework", LIBRARIES)
def test_what_is_known_of_a_library_is_true_of_the_real_one(framework):
    """One test a framework, so that each is imported once however the tests are shared out."""
    assert [*faults_in_signatures(framework), *faults_in_reading(framework), *faults_in_refusing(framework)] == []

    values = real_reply(framework)["values"]
    assert values.items() >= VALUES.get(framework, {}).items()
    if framework == "onnxruntime":
        assert values[ONNX_DEFAULTS] == {attribute.name: str(attribute.default) for attribute in onnx.ATTRIBUTES}
    if framework == "opencv":
        names = [parameter.name for parameter in opencv.LIBRARY.functions[0].positional]
        assert values[CV2_SIGNATURE].replace("[", "").replace("]", "") == f"resize({', '.join(names)})"
