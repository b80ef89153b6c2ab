# This script fails while the fault is there.
#
# tensorflow-antialias-gradient-needs-float32: With antialias or a Lanczos, Gaussian or Mitchell method, the
# forward of tf.image.resize takes any type. Its gradient passes the input on to ScaleAndTranslateGrad, which
# takes only float32, and so raises an error.
#
# Seen with tensorflow 2.22.1, on cpu.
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


def image_resize(t: Any, **arguments: Any) -> Any:
    import tensorflow as tf

    return tf.image.resize(images=t, **arguments)


print(*start_tensorflow(kind='CPU', index='0'), flush=True)

x = np.array([[[[0.274]]]], np.float16)
dy = np.array([[[[0.7793],
       [0.11426]]]], np.float16)
inputs = {"x": x, "dy": dy}

call = partial(image_resize, size=[1, 2], method='lanczos3', antialias=False)
result = run_on_tensors(call, inputs, device='/device:CPU:0', bfloat16=False, transposed=False, returns_float32=True)

assert (result.shape, result.dtype) == ((1, 1, 1, 1), x.dtype), f"expected (1, 1, 1, 1) {x.dtype}, seen {result.shape} {result.dtype}"
