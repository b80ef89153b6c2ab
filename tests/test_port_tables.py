"""What `port` knows of each function, against the real one."""

import json
import subprocess
import sys
from functools import cache

import numpy as np
import pytest

import reference
from conformance.backends.registry import find_backend
from conformance.cases.ids import spell
from conformance.errors import InputError
from conformance.operators.resize.porting.input_kinds import InputKind
from conformance.operators.resize.porting.libraries import LIBRARIES, image_filters, keras, onnx, opencv
from conformance.operators.resize.porting.question import pose
from conformance.operators.resize.porting.reading import read_call
from conformance.operators.resize.porting.signatures import REQUIRED
from tests.calls_as_written import READ, REJECTED, SHAPE
from tests.conftest import ROOT, needs_backend

VALUES = {
    "opencv": {f"cv2.{name}": value for name, value in image_filters.OPENCV.members.items()},
    "pillow": {f"Image.Resampling.{name}": value for name, value in image_filters.PILLOW.members.items()},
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
    command = [find_backend(framework).interpreter or sys.executable, ROOT / "tests/real_calls.py", framework]
    done = subprocess.run(command, input=json.dumps(request), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout.splitlines()[-1])


def question_of(framework, text, shape):
    kind = (InputKind.PIL if "img" in text else InputKind.TENSOR) if framework == "torchvision" else None
    return pose(read_call(text, input_kind=kind).meaning, shape)


def by_the_meaning(question, x):
    case, meaning = question.cases[0], question.meaning
    size = meaning.size_at(x.shape[2:]) if meaning.size_rule else case.size
    y = reference.resize(x, size=size, scale=case.exact_scale, **case.method._asdict())
    return y.clip(x.min(), x.max()) if meaning.clips else y


def faults_in_reading(framework):
    for text, shape in calls_of(READ, framework).items():
        is_one_plane = "plane" in text or ("img" in text and framework in ("pillow", "torchvision"))
        x = input_for(shape)[:, :1] if is_one_plane else input_for(shape)
        expected = by_the_meaning(question_of(framework, text, spell(x.shape)), x)
        if is_one_plane:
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
            question_of(framework, text, shape)
        if not isinstance(real_reply(framework)["outputs"][text], str):
            yield text


def faults_in_signatures(framework):
    for function in inspectable(framework):
        real = real_reply(framework)["signatures"][function.name]
        parameters = function.positional if framework == "onnxruntime" else function.parameters
        parameters = [
            parameter for parameter in parameters if parameter not in keras.OF_EVERY_LAYER or framework != "keras"
        ]
        if [parameter.name for parameter in parameters] != [name for name, _, _ in real]:
            yield function.name, real
        for parameter, (name, by_position, default) in zip(parameters, real, strict=False):
            ours = None if parameter.default is REQUIRED else repr(parameter.default)
            # The first three decide nothing. Calls that leave the last out check its default.
            is_exempt = name in ("inputs", "outputs", "precision") or (framework, name) == (
                "torchvision",
                "interpolation",
            )
            if ours != default and not is_exempt:
                yield function.name, name, default
            if parameter in function.positional and not by_position:
                yield function.name, name


@pytest.mark.parametrize("framework", [name for name in LIBRARIES if name != "torchvision"])  # see tests/devices
def test_what_is_known_of_a_library_is_true_of_the_real_one(framework):
    """One test a framework, so that each is imported once however the tests are shared out."""
    check_library(framework)


def check_library(framework):
    assert [*faults_in_signatures(framework), *faults_in_reading(framework), *faults_in_refusing(framework)] == []

    values = real_reply(framework)["values"]
    assert values.items() >= VALUES.get(framework, {}).items()
    if framework == "onnxruntime":
        assert values[ONNX_DEFAULTS] == {attribute.name: str(attribute.default) for attribute in onnx.ATTRIBUTES}
    if framework == "opencv":
        names = [parameter.name for parameter in opencv.LIBRARY.functions[0].positional]
        assert values[CV2_SIGNATURE].replace("[", "").replace("]", "") == f"resize({', '.join(names)})"
