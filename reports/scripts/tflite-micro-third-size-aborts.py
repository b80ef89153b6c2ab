# This script fails while the fault is there.
#
# tflite-micro-third-size-aborts: RESIZE_BILINEAR does not check that its size tensor holds two values, and
# with three it aborts the process during Invoke.
#
# Seen with tflite-micro 0.dev20261023182759, on cpu, microcontroller kernels built for x86_64.
#
#     conda create -n finding -c conda-forge python=3.11 pip
#     conda activate finding
#     pip install tflite-micro==0.dev20261023182759 ai-edge-litert==2.4.1 flatbuffers==26.12.11 numpy==2.4.6

from __future__ import annotations

from collections.abc import Callable
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any
import faulthandler
import numpy as np
import os
import tempfile


def start() -> tuple[str, str]:
    import platform
    from importlib.metadata import version

    import tflite_micro  # noqa: F401  so that a broken install shows at the start

    return version("tflite-micro"), f"cpu, microcontroller kernels built for {platform.machine()}"


def one_operator_model(
    call: Callable[[], Any], x: np.ndarray, output_shape: list[int], quantisation: tuple[Any, ...] | None = None
) -> bytes:
    """Its narrow integer types are all quantised, so a plain one has the scale 1 and the zero point 0."""
    import flatbuffers
    from ai_edge_litert import schema_py_generated as schema

    code, options, second_input = call()
    kind = getattr(schema.TensorType, x.dtype.name.upper())
    of_input = of_output = None
    if x.dtype.name in ("uint8", "int8", "uint16", "int16"):
        input_scale, input_zero_point, output_scale, output_zero_point = quantisation or (1.0, 0, 1.0, 0)
        of_input = schema.QuantizationParametersT(scale=[input_scale], zeroPoint=[input_zero_point])
        of_output = schema.QuantizationParametersT(scale=[output_scale], zeroPoint=[output_zero_point])
    tensors = [schema.TensorT(list(x.shape), kind, quantization=of_input)]
    buffers = [schema.BufferT()]
    if second_input is not None:
        tensors.append(schema.TensorT([len(second_input)], schema.TensorType.INT32, buffer=1))
        buffers.append(schema.BufferT(np.array(second_input, np.int32).view(np.uint8)))
    inputs, outputs = list(range(len(tensors))), [len(tensors)]
    tensors.append(schema.TensorT(output_shape, kind, quantization=of_output))
    options_kind = getattr(schema.BuiltinOptions, type(options).__name__[:-1])  # the class's name ends in T
    graph = schema.SubGraphT(tensors, [0], outputs, [schema.OperatorT(0, inputs, outputs, options_kind, options)])
    model = schema.ModelT(3, [schema.OperatorCodeT(code, builtinCode=code)], [graph], buffers=buffers)

    builder = flatbuffers.Builder()
    builder.Finish(model.Pack(builder), file_identifier=b"TFL3")
    return bytes(builder.Output())


STDERR = 2


def report_crashes_to(descriptor: int) -> None:
    if faulthandler.is_enabled():
        faulthandler.enable(descriptor, all_threads=False)


@contextmanager
def captured_stderr() -> Iterator[Callable[[], str]]:
    """Gives a function that returns what native code has printed since the block began."""
    with tempfile.TemporaryFile() as file:

        def printed() -> str:
            file.seek(0)
            return file.read().decode(errors="replace")

        original = os.dup(STDERR)
        os.dup2(file.fileno(), STDERR)
        report_crashes_to(original)  # a crash takes the file with it
        try:
            yield printed
        finally:
            os.dup2(original, STDERR)
            report_crashes_to(STDERR)
            os.close(original)


def to_channels_first(array: np.ndarray) -> np.ndarray:
    return array.transpose(0, -1, *range(1, array.ndim - 1))


def interpret(model: bytes, x: np.ndarray, arena_size: int) -> Any:
    from tflite_micro import runtime

    interpreter = runtime.Interpreter.from_bytes(model, arena_size=arena_size)
    interpreter.set_input(x, 0)
    status = interpreter.invoke()
    if status != 0:  # it raises for only one of its error codes
        raise RuntimeError(f"the kernel ended with status {status}")
    return interpreter.get_output(0)


def to_channels_last(array: np.ndarray) -> np.ndarray:
    return array.transpose(0, *range(2, array.ndim), 1)


ARENA_SPARE_BYTES = 16384


def run(
    call: Callable[[], Any],
    inputs: dict[str, np.ndarray],
    output_shape: list[int],
    transposed: bool,
    quantisation: tuple[Any, ...] | None = None,
) -> Any:
    x = to_channels_last(inputs["x"]).copy() if transposed else inputs["x"]
    model = one_operator_model(call, x, output_shape, quantisation)
    output_bytes = x.itemsize * abs(int(np.prod(output_shape)))
    with captured_stderr() as printed:
        try:
            y = interpret(model, x, arena_size=x.nbytes + output_bytes + ARENA_SPARE_BYTES)
        except RuntimeError as error:
            raise RuntimeError(" ".join([str(error), *printed().split()])) from None
    return to_channels_first(y) if transposed else y


def resize_bilinear(second_input: list[int], **arguments: Any) -> tuple[int, Any, list[int]]:
    from ai_edge_litert import schema_py_generated as schema

    code, options = schema.BuiltinOperator.RESIZE_BILINEAR, schema.ResizeBilinearOptionsT(**arguments)
    return code, options, second_input


print(*start(), flush=True)

x = np.array([[[[0.27392337, -0.46042657, -0.918053, -0.96694475],
       [0.6265405, 0.82551116, 0.21327156, 0.4589931],
       [0.08724998, 0.87014484, 0.63170713, -0.994523],
       [0.7148085, -0.93282884, 0.4593109, -0.64868873]],
      [[0.7263578, 0.082922444, -0.4005762, -0.15462556],
       [-0.9433607, -0.75143343, 0.34124884, 0.29437903],
       [0.23077023, -0.23264489, 0.9944199, 0.9616707],
       [0.37108397, 0.30091855, 0.37689346, -0.22215715]]]], np.float32)
inputs = {"x": x}

try:
    call = partial(resize_bilinear, second_input=[3, 3, 3], halfPixelCenters=True)
    result = run(call, inputs, output_shape=[1, 3, 3, 3, 2], transposed=True)
except (ImportError, AttributeError, NameError):
    raise  # no refusal, but a fault of this script or of its environment
except Exception as error:
    print("refused:", error)
else:
    print("returned:", repr(result))
    raise SystemExit("an illegal call was accepted")

# A refusal counts only if the nearest legal call runs.
x = np.array([[[[0.27392337, -0.46042657, -0.918053, -0.96694475],
       [0.6265405, 0.82551116, 0.21327156, 0.4589931],
       [0.08724998, 0.87014484, 0.63170713, -0.994523],
       [0.7148085, -0.93282884, 0.4593109, -0.64868873]],
      [[0.7263578, 0.082922444, -0.4005762, -0.15462556],
       [-0.9433607, -0.75143343, 0.34124884, 0.29437903],
       [0.23077023, -0.23264489, 0.9944199, 0.9616707],
       [0.37108397, 0.30091855, 0.37689346, -0.22215715]]]], np.float32)
inputs = {"x": x}
call = partial(resize_bilinear, second_input=[3, 3], halfPixelCenters=True)
result = run(call, inputs, output_shape=[1, 3, 3, 2], transposed=True)
