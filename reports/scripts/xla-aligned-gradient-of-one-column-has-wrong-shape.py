# This script fails while the fault is there.
#
# xla-aligned-gradient-of-one-column-has-wrong-shape: Under jit_compile=True, with align_corners, a width of 1
# that grows and a long filter for the height, the gradient of a bilinear resize convolves the width with the
# height's filter. It then has another shape than the input.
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


def raw_resize(t: Any, operator: str, **arguments: Any) -> Any:
    import tensorflow as tf

    return getattr(tf.raw_ops, operator)(images=t, **arguments)


print(*start_tensorflow(kind='CPU', index='0'), flush=True)

x = np.array([[[[0.27392337]],
      [[-0.46042657]]]], np.float32)
dy = np.array([[[[0.7794776],
       [0.1142761]],
      [[0.6018162],
       [0.91302764]],
      [[-0.8827697],
       [-0.5271986]],
      [[0.5756244],
       [-0.9993835]],
      [[0.45144615],
       [0.23753332]],
      [[-0.99189687],
       [-0.7833892]],
      [[-0.7389906],
       [0.52340454]],
      [[0.9175433],
       [-0.74488354]],
      [[0.15950824],
       [-0.37064314]],
      [[-0.93314224],
       [-0.33090356]],
      [[-0.47283182],
       [0.40446487]],
      [[-0.1321439],
       [-0.6750683]],
      [[0.6637537],
       [-0.14526601]],
      [[-0.5370942],
       [-0.48999423]],
      [[-0.3077756],
       [0.22014429]],
      [[0.28158486],
       [-0.037454583]],
      [[0.14535274],
       [0.8253233]]]], np.float32)
inputs = {"x": x, "dy": dy}

call = partial(raw_resize, size=[17, 2], operator='ResizeBilinear', align_corners=True)
result = run_compiled(call, inputs, device='/device:CPU:0', bfloat16=False, transposed=False, returns_float32=True)

assert (result.shape, result.dtype) == ((1, 2, 1, 1), x.dtype), f"expected (1, 2, 1, 1) {x.dtype}, seen {result.shape} {result.dtype}"
