# This script fails while the fault is there.
#
# tflite-micro-int8-linear-reads-past-input: The int8 kernel of RESIZE_BILINEAR rounds its ratio of sizes to
# 10 fractional bits, so on a long axis the source coordinate drifts beyond the last pixel. The lower
# neighbour's index is not clamped, so the kernel reads past the input.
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
import base64
import faulthandler
import numpy as np
import os
import tempfile
import zlib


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

x = np.frombuffer(zlib.decompress(base64.b64decode(
    "eJwBmAhn9yPFioRQaRs6C29QgFuIOqxcCszsh58rJR3if3svJjDjojgGz/xjb9sS0hjW5GO6H5VVSb1gjtam80u7jeeylxTMLLNx"
    "3ZshbfB0/+wefnL1Qf8HSeo8Nm6dOm13g117daZ4Y1L6u01sxAnxboo7HYc4hEIDbZBXkdjudw/CvWO5n8kWDU8PyelRIHXeDRhZ"
    "pehoi1LqVILdlCfGM3GgXY/h7v15Rs/FXGEC2H7QrmFPKnVsP1y/pCs2quVpDxSxBgWWexKBRXoX0bAssRMadpL/Pq3jkDmW5V/4"
    "aURqoJKSXiL/qSzRNfUBSpcUsk79fa52TftQGidpkFXh035H/OxgljVKTNJLudzqCpzogD5aozRSe1jsenkAQGn5XTPLRBKY5JL5"
    "7ewWn28vUmUVijYRUwhQf9mr5EDwFqA5x7BcEPxmljLTrCzc1HGzA4apYkoOuA6DNjclHJK/E+R9bKYXMqLQN2bXvVIV+sGShBSw"
    "eZvz5bs/JDmV2gXtirFxqVpS5PdSLlZBMGlSrT+W7eWzcJiB0n3DVKwWdTd7E3tWR2Mh2we5R6sTCSxCnB/pHTEVOwX2yboxMrJ4"
    "KwdX/PnCpzZYLd4TEG/jqmBljLIiSRuxngFQt5MNsZFFUuXLxtwTB9ojLA7jHxfXzQscHOIQfO1XlGBxw4P7rnhldRoDVSe/b/BG"
    "AK7LE6SD70Md0jf8f0ZUwqaz7gOxR17QAhg4pcc7EWby6M67JsNcxSwRIGWrpp+TCKpOhd/5t9u5yG3q4hwqKZUUPEsWoZXSbfhl"
    "9UH8NdFjxIE4LSgvFp0rga7r4J7tH+A1u6Q/K+2jKT+pMNtqQMZwhq+9Owb2uEGdv07zYBpKr9Dg/vhSrFljk4LK5niSSPmh3eG+"
    "y+t29XOHkIcquBNL1L45+aaWPFxjAqe59FomxkHve+1Wgzfm/7Jtsw8YW/dUBnQ3aXFNn58dxeKsQ1qhBOVK9zsQeut86q5IxRAl"
    "s4h8UZ9Zwr9FQViiP/jTO1jSp31rylCWaUayyxjbPBe0HIOcqdqDbr3F4HDa7sx53ZUoN9+26PB+Wx6xMEKT4dMSJ674fYTe1ede"
    "8GIT7MBSJLahoGjnUWW5iK5FgxCwRPoMy/SLT2hA/liAKkTTW4AhzSDAtSD/r2JhDDTzTVVDvoYo6WRcCOA2NS5XEwQEY91XAZXy"
    "ygdarfkVRXAMa9ZDQw2s4sp3JWjL7RHa9BmH1oD7G5e9TVfjUMY0C/Aog6nLLjQuRJSbWtsRACCTRZ8u5v4r3ot2BT0IURCfJKxS"
    "LnAhuQ5FNtcnby/eaVNam8pKxpIuTCTYD4UQW5PiquGDU//vGlnKxIzEkIoNr5Nqpph4KjkQklfr5KKcBREEHGAB4cHOD0vwirCX"
    "1S8XKfScywL/vlPuWMNxnESFvF7Zbm1M5Vv1oFpQol0EPsS3WRml3Vv31tdT9HLPQclEhKHCXtL7mxGYpE2+jxqljVTlXT6zlav+"
    "21T4DuNBMC9F5p5R2DF9M2iDGphfdYiiVS97QRgKgkjimwveG4SqChyVIlfJBWcztHfXUvNKa2dN0mmnwiU/jMTeWIBj1R1vjwu4"
    "M1G/XK36oc7fMdEHJknLjrwLYCgbiP/U2HWpls4kxTQx8FXSHwqS2BB5SPuyxYoU7CgI6tqKe5OGt6JLpteDbtJXdjrC/UgyUwso"
    "3LEygEiBHRibF0IJLDW0bdMVmn8n9hCGvXmUpBJGWlxC2RRQo5T1z4AE32LVKRHM9968lo25laaf37yBiH2+iiAN4ztv5eADvKzj"
    "LYOjTtUPjgyHtfIGoPVHNN7/TMOjeF9f+ok+SneJUNYqZsB+iZ37OG1YePDoFjFnF2fqRX+UNWdkX8foAnjDKUKlXgF0Y3KuVVxy"
    "Jt4WqH841ms21W3T0Yczm4wnd5BCulyDsXkToYHo7wgup9GNf+wtyaSxgzB9l6pNInLd7clNsOEoaVCVXUr4DfGO0WkZmQ0eTxSz"
    "eMs5MGxD44wog42FEkmR0eFmJedsLyw2Cvd4EueXsXt2gJMttym15dO/Rs1qsGWny3uMVqkEdZ7gAibWv2iCe6a7O0ADhbm1ZPVE"
    "Z+RsLhrz8dLH/OjDknkS1lf8VaqlvFxD025c4xl8NLIZZAj3PvQigUN2WFH5PP2diNlW+JyIB78jy/Gk5xEHmlw2ppys6b66IJ62"
    "ap65aEfyeNMXtPW+OK9iZURizY1oE4tG0nN8GmjbxjoPhtmCz/fcBodytpUbK9Jqp6xX8g9E+WO5/au8HRrhgvLFfhRiMJf9cwik"
    "Q0c8KVnu12WVeK3VTZ/fJtRYyxbanMdQ0dhjahKcwkrhbeF8J8cMTL/L6txwJRdy5i+rVdT6h6VQLIFDIHJu65zr5QC/05BAxy7G"
    "V7yeR7qsEo8OhO3qlZUWgTvew3OFIITh0JRIEpN6nP2H5/1bLdqvi9SQrSaz34FpV5gv/VKtrnS176rT1BsHdE4+y831y6+y4dZw"
    "Gl6ZilXvDMXuoX0MmVruIqjl//9R/s3EzvjDh7MUxdTCmK7BVrhUPnlAnXBX8e6HtzecfYV9y/ULyriMUnigXDhA444wdii7CZ83"
    "LPKCjy4xE7opmyAS27g5rqghKZrDmWmC2aj3aDXcrzQKOIus0fcRDwoQ6scEnz9zjUi51oh4D5TSeo9qx5MfZd3Yw8+RAdeqOGRO"
    "omnoapV7mD42Qb4/A4yYx1jsxgjUzrLZqhLgirf6x2GOJVxr++eJ9ibWqfipDvR+qSKz6z//3GNf4ZjXrz4jAYR3gwfuw2PXEKGN"
    "V6CiKLdHk4fhXaKB+/LwujVa9G03k3DkIKwFuCfOf5sQrstcAJY68ZX88hXvGTR9DvA2aYWJeguNKZib5ylRWuN6oyu7NfiHi8uY"
    "MPUkKozqLmdy4RNvi3n0WapvRies8BXmZA2WYM+rJE7fw1KM"
)), np.int8).reshape((1, 1, 2200, 1)).copy()
inputs = {"x": x}

call = partial(resize_bilinear, second_input=[3001, 1])
result = run(call, inputs, output_shape=[1, 3001, 1, 1], transposed=True)

seen = result.astype(np.float64)[[0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0], [2896, 2840, 2817, 2618, 2472, 2757], [0, 0, 0, 0, 0, 0]]  # the worst elements
expected = np.array([121.14995001666111, -120.5844718427191, 102.22292569143619, 68.72275908030656, 68.36754415194935,
     79.09996667777406])
allowed = np.array([0.9286, 0.8751, 0.918, 0.9266, 0.916, 0.9158])  # for rounding
print("seen", seen, "expected", expected, sep="\n")
same = (seen == expected) | (np.isnan(seen) & np.isnan(expected)) | np.isinf(allowed)
assert (same | (np.abs(seen - expected) <= allowed)).all(), "the result is wrong"
