"""Raw calls of the real Paddle-Lite's older nearest_interp, which the `x86` emulator follows.

All but `in_its_environment` run under its Python 3.7. An outcome is an output's shape and checksum, an exception's
name or a signal's name.
"""

import json
import os
import resource
import signal
import subprocess
import zlib

import numpy as np

from conformance.backends.frameworks.paddle_program import one_operator_program
from conformance.backends.frameworks.paddlelite import open_predictor, predict, require_kernel
from conformance.backends.frameworks.printing import standalone_text
from conformance.backends.registry import find_backend
from conformance.hosts.launching import process_variables
from tests.conftest import needs_backend


def in_its_environment(function, *arguments):
    needs_backend("paddlelite")
    script = (
        f"from __future__ import annotations\n{standalone_text(function)}\n"
        f"import json, sys\nprint('\\n' + json.dumps({function.__name__}(*json.load(sys.stdin))))"
    )
    command = [find_backend("paddlelite").interpreter, "-c", script]
    done = subprocess.run(
        command, input=json.dumps(arguments), capture_output=True, text=True, env=process_variables({})
    )
    assert done.returncode == 0, (done.returncode, done.stderr[-2000:])
    return json.loads(done.stdout.splitlines()[-1])


def numbered(shape):
    """Each element of an output then shows which input it copied."""
    return np.arange(np.prod(shape), dtype=np.float32).reshape(shape)


def summary(y):
    return [list(y.shape), zlib.crc32(y.tobytes())]


def nearest_interp(x, call):
    """`call` has the fields of an emulator's `Call`. Returns the program, and its inputs."""
    inputs = {"X": [x]}
    if call["out_size"]:
        inputs["OutSize"] = [np.array(call["out_size"], np.int32)]
    if call["size_tensor"]:
        inputs["SizeTensor"] = [np.array([extent], np.int32) for extent in call["size_tensor"]]
    if call["scale_tensor"]:
        inputs["Scale"] = [np.array(call["scale_tensor"], np.float32)]
    attributes = {"interp_method": "nearest", "align_corners": call["align_corners"], "align_mode": call["align_mode"]}
    attributes["out_h"], attributes["out_w"] = call["out_attr"] or (-1, -1)
    attributes["scale"] = float(call["scale"][0]) if call["scale"] else 0.0
    return one_operator_program("nearest_interp", attributes, inputs, ["Out"]), inputs


def outcome_in_a_child(program, inputs):
    reading, writing = os.pipe()
    if os.fork() == 0:
        try:
            predictor = open_predictor(program, "X86")
            require_kernel(predictor, "nearest_interp", "X86")
            y = predict(predictor, inputs)
            if not isinstance(y, np.ndarray):  # as the emulator shows negative extents
                y = np.empty(np.maximum(predictor.get_output(0).shape(), 0))
            outcome = summary(y)
        except Exception as error:
            outcome = type(error).__name__
        os.write(writing, json.dumps(outcome).encode())
        os._exit(0)
    os.close(writing)
    with os.fdopen(reading) as pipe:
        answer = pipe.read()
    _, status = os.wait()
    return signal.Signals(os.WTERMSIG(status)).name if os.WIFSIGNALED(status) else json.loads(answer)


def outcomes(calls):
    """Each call has a process of its own, since many end it."""
    from paddlelite import lite  # noqa: F401  once, for all the children

    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    return [outcome_in_a_child(*nearest_interp(numbered(shape), call)) for shape, call in calls]


def outcomes_of_one_program(calls):
    """For legal calls that differ only in their tensors. Loading a program takes far longer than running it."""
    predictor, results = None, []
    for shape, call in calls:
        program, inputs = nearest_interp(numbered(shape), call)
        if predictor is None:
            predictor = open_predictor(program, "X86")
            require_kernel(predictor, "nearest_interp", "X86")
        results.append(summary(predict(predictor, inputs)))
    return results


def objection_to_kernel(call, target, kind):
    """What the proof says where `target` is the only valid place, and the x86 kernel of `kind` is wanted."""
    program, _ = nearest_interp(numbered([1, 1, 2, 2]), call)
    try:
        require_kernel(open_predictor(program, target), kind, "X86")
    except NotImplementedError as error:
        return str(error)
    return None
