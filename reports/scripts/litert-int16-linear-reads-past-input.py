# This script fails while the fault is there.
#
# litert-int16-linear-reads-past-input: The int16 kernel of RESIZE_BILINEAR rounds its ratio of sizes to 10
# fractional bits, so on a long axis the source coordinate drifts beyond the last pixel. The lower neighbour's
# index is not clamped, so the kernel reads past the input.
#
# Seen with litert 2.4.1, on cpu, XNNPACK.
#
#     pip install ai-edge-litert==2.4.1 flatbuffers==26.12.11 ml_dtypes==0.7.0 numpy==2.4.6  # on Python 3.11

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any
import base64
import numpy as np
import zlib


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


def resize_bilinear(second_input: list[int], **arguments: Any) -> tuple[int, Any, list[int]]:
    from ai_edge_litert import schema_py_generated as schema

    code, options = schema.BuiltinOperator.RESIZE_BILINEAR, schema.ResizeBilinearOptionsT(**arguments)
    return code, options, second_input


print(*start_litert(device='', xnnpack=True), flush=True)

x = np.frombuffer(zlib.decompress(base64.b64decode(
    "eJwBsARP+w8j1tHBsxDFALAacH2KKixDmDuE8rFBgTJQ4xOq0qppLBqhfUwbYXbDw8A6f5KoVCsL/v9RrGBvfT4cFttQXq1adbOA"
    "WONtN35bGZACe5mI0zkWE8o6d5a7e/esJOVIVvlcn187R50K6Ph0Y7nMoWmpITXsE0Q62z+HUmo9B9GfnaD7ua4r1ZINR64lAJKK"
    "q4kdbV7DEzjiUiIwCUl/H/8BLBh73amvQn8veSwdnIQmadH8Hz4w/DX56ZDj2fU8HZWi6QGoMbM4J0rhFX0GvpeeO2zPKRQgBV/8"
    "fbJ+9rVj4k5pyR1vJf2pupjbG33/MU8S1a4aMmbSiHYLsiQYCE3KeIHWM/vQK0HkQ1D9B+ljVBpXVye6tieM/Ikf52nX+YKVtZAe"
    "wihVwVX4p39JvuEsNke9VtMXWGFgeH6ELf6O/Edr3gvWTPxiE3imMew7EEnzpWDCb9tLOZY+4wu7WjUvqlGNBkp+YJDnmEwMZdGy"
    "gdJbjDuX8Eu+spAUr7njInfMwNzxSQcs3epQGxOzmQoLsS5x1JwdnnfdLeiHAQGbE4DFUA0hjz6Rt1ptFFo7k7zwkaMRDWB0KzQa"
    "sfn/M1JCkdvsWXv0RcYeAlg7Ur5+kuz55e1yzHpIy8X1V3nxxvpB8ABo3Ff/4UCwE4EH8WkfBylJ5Pn42ibqIV0uIwc8mTP/LA02"
    "PsvrDptuhEQl42ydGBK4H6A6BpiGF2ttMeQf18p34JKezcOD5vm2CxddtO3CHC97euxdHAt1FxYB4hWmaJ/WEP54C29bfNJjHS+T"
    "7YdS41LPV+D6lGXRlHy7VBUOYEhNS4oTcWxsJDYJwyHEqxEZg/cJcVOm+1jxOwjGrlduMFC8eF6KPH/PZWQ7vdnudUcdyKuXGkKH"
    "ROThAx44x0AsVRiEcfAAJwlCoBahv0QDmqAtb9lt4zmQ8OqQs8cHRmBXzLA9ABKR6lzwriTYfRDByyjuCPwME093GWabpO4PBJaE"
    "g0TCNzIT79699tMfQ1tj56w5HdK5vyz70uKf4dydN9DJdNQJ/AwWlHHff9gNBbOqRklPHQOkVHsPJYZxwtXJ0qn8prPpJ2IFs3BR"
    "DEqo7mIgjA4cA4Z18rjRsZHeyA6qR3cNHINRXgsYhjbl0ClZfDcQAj2lYyUoGBHogBztOPNo35LApQaLFL/nx5xSChMPO1bq6eR1"
    "EW5U9X1iZoyCemym8nPd6aYX6CGUBxd3zhEnOzI7uxrG9KKYJuEzBtDCw5xxRje+XHegr2ZJxWJdfNdhLDmPK710EXrhYFLiIAXu"
    "wRU6ZSX9AfqEq/l5k8FappNGmZI0nxHPlISRkxTFeBTDCPVc7LBtqp1hvHmiTr0Cg5vJhSPYvPPm37J+COUj+eHQeLtut8aurj8c"
    "205hySQIufVPyzklyPoqMpVHbVp1TdrM6vtsEwXI4o0/Pe11HFZcZYoFKkW/q7EHKSik7XGylYkrnqn3FPE2IFplPMOqd1KqS0Pl"
    "K+SqFgZpf/dtobcP8VJwlQ0UQS6z0rKxQVZ0bakG8UH9+P8F9zA9ZcSWuGmt9WB7o1JPQUYS160x/KSBiz9tNcxFMJYy0W96BO3O"
    "YwEXkeUFxJurPdE="
)), np.int16).reshape((1, 2, 100, 3)).copy()
inputs = {"x": x}

call = partial(resize_bilinear, second_input=[3, 1283])
result = run(call, inputs, output_shape=[1, 3, 1283, 3], transposed=False, xnnpack=True, bfloat16=False)

seen = result.astype(np.float64)[[0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0], [1280, 1281, 1282, 1280, 1281, 1282], [2, 2, 2, 0, 0, 0]]  # the worst elements
expected = np.array([22479.0, 22479.0, 22479.0, 21127.0, 21127.0, 21127.0])
allowed = np.array([0.5344, 0.5344, 0.5344, 0.5262, 0.5262, 0.5262])  # for rounding
print("seen", seen, "expected", expected, sep="\n")
same = (seen == expected) | (np.isnan(seen) & np.isnan(expected)) | np.isinf(allowed)
assert (same | (np.abs(seen - expected) <= allowed)).all(), "the result is wrong"
