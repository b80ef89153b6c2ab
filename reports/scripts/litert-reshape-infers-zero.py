# This script fails while the fault is there.
#
# litert-reshape-infers-zero: The XNNPACK delegate takes a 0 in RESHAPE's target shape for an extent to infer,
# so 24 elements reshaped to 0×24 come back as 1×24. The built-in kernel refuses the same model.
#
# Seen with litert 2.4.1, on cpu, XNNPACK.
#
#     pip install ai-edge-litert==2.4.1 flatbuffers==26.12.11 ml_dtypes==0.7.0 numpy==2.4.6  # on Python 3.11

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any
import numpy as np


def start_litert(device: str, xnnpack: bool) -> tuple[str, str]:
    from importlib.metadata import version

    import ai_edge_litert.interpreter  # noqa: F401  so that a broken install shows at the start

    if device.lower() not in ("", "cpu"):
        raise NotImplementedError("it has cpu, which uses XNNPACK, and builtin, which does not, and gpu")
    return version("ai-edge-litert"), "cpu, XNNPACK" if xnnpack else "cpu"


def interpret(model: bytes, x: np.ndarray, xnnpack: bool) -> Any:
    from ai_edge_litert import interpreter as lite

    resolver = lite.OpResolverType.AUTO if xnnpack else lite.OpResolverType.BUILTIN_WITHOUT_DEFAULT_DELEGATES
    interpreter = lite.Interpreter(model_content=model, experimental_op_resolver_type=resolver)
    interpreter.allocate_tensors()
    interpreter.set_tensor(interpreter.get_input_details()[0]["index"], x)
    interpreter.invoke()
    return interpreter.get_tensor(interpreter.get_output_details()[0]["index"])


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


def to_channels_first(array: np.ndarray) -> np.ndarray:
    return array.transpose(0, -1, *range(1, array.ndim - 1))


def to_channels_last(array: np.ndarray) -> np.ndarray:
    return array.transpose(0, *range(2, array.ndim), 1)


def run(
    call: Callable[[], Any],
    inputs: dict[str, np.ndarray],
    output_shape: list[int],
    xnnpack: bool,
    bfloat16: bool,
    transposed: bool,
    quantisation: tuple[Any, ...] | None = None,
) -> Any:
    x = to_channels_last(inputs["x"]).copy() if transposed else inputs["x"]
    if bfloat16:
        import ml_dtypes

        x = x.astype(ml_dtypes.bfloat16)

    result = interpret(one_operator_model(call, x, output_shape, quantisation), x, xnnpack)

    if transposed:
        result = to_channels_first(result)
    return result.astype(inputs["x"].dtype) if bfloat16 else result


def reshape(second_input: list[int]) -> tuple[int, Any, list[int]]:
    from ai_edge_litert import schema_py_generated as schema

    code = schema.BuiltinOperator.RESHAPE
    options = schema.ReshapeOptionsT()
    return code, options, second_input


print(*start_litert(device='', xnnpack=True), flush=True)

x = np.array([[[0.27392337, -0.46042657, -0.918053, -0.96694475],
      [0.6265405, 0.82551116, 0.21327156, 0.4589931],
      [0.08724998, 0.87014484, 0.63170713, -0.994523]],
     [[0.7148085, -0.93282884, 0.4593109, -0.64868873],
      [0.7263578, 0.082922444, -0.4005762, -0.15462556],
      [-0.9433607, -0.75143343, 0.34124884, 0.29437903]]], np.float32)
inputs = {"x": x}

try:
    call = partial(reshape, second_input=[0, 24])
    result = run(call, inputs, output_shape=[2, 3, 4], transposed=False, xnnpack=True, bfloat16=False)
except (ImportError, AttributeError, NameError):
    raise  # no refusal, but a fault of this script or of its environment
except Exception as error:
    print("refused:", error)
else:
    print("returned:", repr(result))
    raise SystemExit("an illegal call was accepted")

# A refusal counts only if the nearest legal call runs.
x = np.array([[[0.27392337, -0.46042657, -0.918053, -0.96694475],
      [0.6265405, 0.82551116, 0.21327156, 0.4589931],
      [0.08724998, 0.87014484, 0.63170713, -0.994523]],
     [[0.7148085, -0.93282884, 0.4593109, -0.64868873],
      [0.7263578, 0.082922444, -0.4005762, -0.15462556],
      [-0.9433607, -0.75143343, 0.34124884, 0.29437903]]], np.float32)
inputs = {"x": x}
call = partial(reshape, second_input=[1, 24])
result = run(call, inputs, output_shape=[1, 24], transposed=False, xnnpack=True, bfloat16=False)
