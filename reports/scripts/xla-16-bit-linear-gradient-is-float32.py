# This script fails while the fault is there.
#
# xla-16-bit-linear-gradient-is-float32: Under jit_compile=True and without align_corners, the gradient of a
# bilinear resize is float32 whatever the input's type. TensorFlow reads those bytes as a 16-bit tensor, which
# then holds noise and NaNs.
#
# Seen with tensorflow+xla 2.22.1, on cpu.
#
#     pip install numpy==2.4.6 tensorflow_cpu==2.22.1  # on Python 3.11

from __future__ import annotations

from collections.abc import Callable
from contextlib import ExitStack
from contextlib import nullcontext
from functools import partial
from typing import Any
import numpy as np


def start_tensorflow(kind: str, index: str, for_good: bool = False) -> tuple[str, str]:
    import tensorflow as tf

    devices = tf.config.list_physical_devices(kind)
    if not index.isdigit() or int(index) >= len(devices):
        found = ", ".join(device.name for device in tf.config.list_physical_devices())
        raise NotImplementedError(f"it has only {found}")
    if for_good:
        tf.config.set_soft_device_placement(False)
    details = tf.config.experimental.get_device_details(devices[int(index)])
    return tf.__version__, details.get("device_name", kind.lower())


def setting(read: Callable[[], Any], write: Callable[[Any], Any], value: Any) -> Any:
    """For `with`: a setting of the whole process, which is put back afterwards."""
    previous = read()
    if previous == value:
        return nullcontext()
    write(value)
    put_back = ExitStack()
    put_back.callback(write, previous)
    return put_back


def to_channels_last(array: np.ndarray) -> np.ndarray:
    return array.transpose(0, *range(2, array.ndim), 1)


def to_channels_first(array: np.ndarray) -> np.ndarray:
    return array.transpose(0, -1, *range(1, array.ndim - 1))


def stored_like(result: np.ndarray, like: np.ndarray) -> np.ndarray:
    """For a result that the framework documents in a wider type than its input."""
    if like.dtype.kind in "iu":
        limits = np.iinfo(like.dtype)
        result = np.clip(np.rint(result), limits.min, limits.max)
    return result.astype(like.dtype)


def gradient(call: Callable[..., Any], x: Any, dy: Any, further: dict[str, Any]) -> Any:
    import tensorflow as tf

    with tf.GradientTape() as tape:
        tape.watch(x)
        y = call(x, **further)
    dx = tape.gradient(y, x, tf.cast(dy, y.dtype))
    if dx is None:
        raise NotImplementedError("TensorFlow defines no gradient for this type")
    return dx


def run_on_tensors(
    call: Callable[..., Any],
    inputs: dict[str, np.ndarray],
    device: str,
    bfloat16: bool,
    transposed: bool,
    returns_float32: bool,
    through: Callable[..., Any] = lambda function, *tensors: function(*tensors),
    placement_is_strict: bool = False,
) -> np.ndarray:
    """`through` calls a function of tensors, and may compile it first."""
    import tensorflow as tf

    def load(array: np.ndarray) -> Any:
        tensor = tf.constant(array)
        return tf.cast(tensor, tf.bfloat16) if bfloat16 and array.dtype.kind not in "iub" else tensor

    arrays = dict(inputs)
    x, dy = arrays.pop("x"), arrays.pop("dy", None)
    if transposed:
        x = to_channels_last(x)
        dy = None if dy is None else to_channels_last(dy)

    # With soft placement, an operator that the device lacks would run on the CPU in silence.
    is_soft = (lambda: False) if placement_is_strict else tf.config.get_soft_device_placement  # which is slow
    strict_placement = setting(is_soft, tf.config.set_soft_device_placement, False)
    with strict_placement, tf.device(device):
        further = {name: load(array) for name, array in arrays.items()}
        if dy is None:
            result = np.asarray(through(lambda t, others: call(t, **others), load(x), further))
        else:
            result = np.asarray(through(lambda *tensors: gradient(call, *tensors), load(x), tf.constant(dy), further))

    if transposed:
        result = to_channels_first(result)
    return stored_like(result, x) if returns_float32 else result


def compile_and_run(call: Callable[..., Any], inputs: dict[str, np.ndarray], **settings: Any) -> tuple[Any, str]:
    """The result, and XLA's own text of the computation, which proves that XLA took it."""
    import tensorflow as tf

    texts = []

    def through_xla(function: Callable[..., Any], *tensors: Any) -> Any:
        if tf.config.functions_run_eagerly():
            raise NotImplementedError("TensorFlow is set to run every function eagerly")
        compiled = tf.function(function, jit_compile=True, autograph=False)
        result = compiled(*tensors)
        texts.append(compiled.experimental_get_compiler_ir(*tensors)(stage="hlo"))
        return result

    return run_on_tensors(call, inputs, **settings, through=through_xla), texts[0]


def run_compiled(call: Callable[..., Any], inputs: dict[str, np.ndarray], **settings: Any) -> Any:
    result, _ = compile_and_run(call, inputs, **settings)
    return result


def image_resize(t: Any, **arguments: Any) -> Any:
    import tensorflow as tf

    return tf.image.resize(images=t, **arguments)


print(*start_tensorflow(kind='CPU', index='0'), flush=True)

x = np.array([[[[0.274],
       [-0.4604],
       [-0.918],
       [-0.967]]]], np.float16)
dy = np.array([[[[0.7793],
       [0.11426],
       [0.602],
       [0.913],
       [-0.883]]]], np.float16)
inputs = {"x": x, "dy": dy}

call = partial(image_resize, size=[1, 5], method='bilinear')
result = run_compiled(call, inputs, device='/device:CPU:0', bfloat16=False, transposed=False, returns_float32=True)

seen = result.astype(np.float64)
expected = np.array([[[[0.81357421875],
       [0.381005859375],
       [0.940185546875],
       [-0.60888671875]]]])
allowed = np.array([[[[0.007812],
       [0.004529],
       [0.008517],
       [0.01121]]]])  # for rounding
print("seen", seen, "expected", expected, sep="\n")
same = (seen == expected) | (np.isnan(seen) & np.isnan(expected)) | np.isinf(allowed)
assert (same | (np.abs(seen - expected) <= allowed)).all(), "the result is wrong"
