# This script fails while the fault is there.
#
# xla-16-bit-nearest-has-16-bit-indices: Under jit_compile=True, a nearest resize computes its indices in the
# data's type, so in float16 and bfloat16 it picks other pixels than eager TensorFlow.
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

x = np.array([[[[0.274],
       [-0.4604]],
      [[-0.918],
       [-0.967]],
      [[0.6265],
       [0.8257]],
      [[0.2133],
       [0.459]],
      [[0.0873],
       [0.87]],
      [[0.632],
       [-0.9946]],
      [[0.715],
       [-0.9326]],
      [[0.4592],
       [-0.649]],
      [[0.7266],
       [0.08295]],
      [[-0.4006],
       [-0.1547]],
      [[-0.9434],
       [-0.7515]],
      [[0.3413],
       [0.2944]],
      [[0.2307],
       [-0.2327]],
      [[0.9946],
       [0.962]],
      [[0.371],
       [0.301]],
      [[0.377],
       [-0.2222]],
      [[-0.73],
       [0.4429]],
      [[0.05072],
       [-0.3794]],
      [[-0.02834],
       [0.779]],
      [[0.868],
       [-0.2844]],
      [[0.1431],
       [-0.3562]],
      [[0.1886],
       [-0.3242]],
      [[-0.2168],
       [0.781]],
      [[-0.546],
       [0.2463]],
      [[-0.832],
       [0.6655]],
      [[0.574],
       [-0.5215]],
      [[0.753],
       [-0.883]],
      [[-0.328],
       [-0.699]],
      [[-0.0993],
       [0.593]],
      [[-0.5386],
       [-0.896]],
      [[-0.1909],
       [-0.603]],
      [[-0.8184],
       [0.1606]],
      [[-0.4026],
       [0.344]],
      [[-0.601],
       [0.8843]],
      [[-0.2698],
       [-0.789]],
      [[0.2583],
       [0.8545]],
      [[-0.11926],
       [0.909]],
      [[-0.0002084],
       [-0.1495]],
      [[0.2405],
       [0.99]],
      [[0.898],
       [-0.0799]],
      [[0.5156],
       [-0.005154]],
      [[0.05862],
       [0.572]],
      [[-0.1707],
       [0.469]],
      [[0.4224],
       [0.8643]],
      [[-0.77],
       [0.458]],
      [[0.855],
       [0.936]],
      [[-0.9707],
       [0.727]],
      [[0.9624],
       [0.9146]],
      [[-0.7026],
       [0.9453]],
      [[0.78],
       [0.6445]],
      [[-0.04004],
       [-0.535]],
      [[0.604],
       [0.847]],
      [[-0.4678],
       [0.0779]],
      [[-0.1145],
       [0.862]],
      [[-0.919],
       [0.464]],
      [[0.2288],
       [-0.9434]],
      [[0.4385],
       [-0.968]],
      [[0.516],
       [0.02551]],
      [[0.8584],
       [-0.8677]],
      [[0.6826],
       [-0.8667]],
      [[-0.3113],
       [-0.1394]],
      [[0.932],
       [0.12445]],
      [[-0.4822],
       [-0.5166]],
      [[0.7764],
       [-0.5483]],
      [[-0.751],
       [-0.4233]],
      [[0.1722],
       [0.10815]],
      [[0.6196],
       [0.121]],
      [[-0.423],
       [-0.1742]],
      [[0.636],
       [0.253]],
      [[0.918],
       [-0.2612]],
      [[0.1052],
       [0.1879]],
      [[0.697],
       [-0.709]],
      [[-0.187],
       [0.82]],
      [[-0.914],
       [0.6455]],
      [[-0.1692],
       [0.6597]],
      [[-0.98],
       [-0.27]],
      [[-0.843],
       [0.3052]],
      [[-0.4524],
       [0.4053]],
      [[0.8877],
       [-0.7466]],
      [[0.7295],
       [-0.881]],
      [[-0.2384],
       [-0.1405]],
      [[-0.02231],
       [0.953]],
      [[0.5513],
       [-0.3823]],
      [[-0.4602],
       [0.726]],
      [[0.7627],
       [0.02141]],
      [[-0.3115],
       [0.9897]],
      [[-0.3682],
       [-0.635]],
      [[0.7603],
       [0.6245]],
      [[0.3357],
       [0.917]],
      [[0.8516],
       [0.4966]],
      [[0.721],
       [-0.506]],
      [[-0.7173],
       [0.34]],
      [[0.4292],
       [-0.666]],
      [[-0.2089],
       [0.8203]],
      [[0.1228],
       [0.1566]],
      [[-0.612],
       [0.05203]],
      [[0.04688],
       [-0.8223]],
      [[0.964],
       [0.1428]],
      [[-0.9873],
       [0.5454]],
      [[0.9565],
       [0.1797]],
      [[-0.3606],
       [-0.625]],
      [[0.345],
       [-0.61]],
      [[0.1554],
       [0.2045]],
      [[0.925],
       [-0.8555]],
      [[-6.104e-05],
       [0.4883]],
      [[-0.6455],
       [-0.2239]],
      [[-0.874],
       [0.4517]],
      [[-0.8247],
       [-0.2098]],
      [[0.747],
       [-0.0554]],
      [[0.825],
       [0.5317]],
      [[0.8306],
       [-0.745]],
      [[-0.853],
       [-0.8594]],
      [[0.738],
       [0.268]],
      [[-0.006855],
       [-0.673]],
      [[0.3474],
       [-0.364]],
      [[0.4219],
       [-0.0793]],
      [[0.01494],
       [0.579]],
      [[-0.8145],
       [0.1575]],
      [[-0.6055],
       [0.616]],
      [[-0.02231],
       [0.9775]],
      [[-0.6343],
       [0.9263]],
      [[0.602],
       [-0.03748]],
      [[0.627],
       [0.2057]],
      [[0.3103],
       [0.827]],
      [[-0.8696],
       [0.67]],
      [[-0.2363],
       [-0.3489]],
      [[0.9883],
       [0.5625]],
      [[-0.02893],
       [-0.1548]],
      [[0.755],
       [-0.826]],
      [[0.4167],
       [0.578]],
      [[0.5986],
       [-0.3555]],
      [[0.5933],
       [-0.5493]],
      [[-0.2754],
       [-0.1652]],
      [[0.0828],
       [-0.775]],
      [[-0.1862],
       [-0.9995]],
      [[0.4888],
       [0.7036]],
      [[-0.722],
       [0.4075]],
      [[0.642],
       [0.964]],
      [[0.6875],
       [-0.1517]],
      [[0.9595],
       [0.9478]],
      [[0.007355],
       [0.507]],
      [[0.8276],
       [-0.0477]],
      [[0.7275],
       [0.403]],
      [[-0.412],
       [0.535]],
      [[0.1414],
       [-0.8125]],
      [[-0.2173],
       [-0.8525]],
      [[-0.04767],
       [-0.143]],
      [[-0.1525],
       [0.1726]],
      [[-0.7544],
       [0.8677]],
      [[0.3682],
       [0.6475]]]], np.float16)
inputs = {"x": x}

call = partial(raw_resize, size=[261, 3], operator='ResizeNearestNeighbor')
result = run_compiled(call, inputs, device='/device:CPU:0', bfloat16=False, transposed=False, returns_float32=False)

seen = result.astype(np.float64)[[0, 0, 0, 0, 0, 0], [167, 127, 127, 254, 167, 167], [2, 1, 0, 2, 0, 1], [0, 0, 0, 0, 0, 0]]  # the worst elements
expected = np.array([0.052032470703125, -0.18701171875, -0.18701171875, -0.8525390625, -0.61181640625, -0.61181640625])
allowed = 0.0  # for rounding
print("seen", seen, "expected", expected, sep="\n")
same = (seen == expected) | (np.isnan(seen) & np.isnan(expected)) | np.isinf(allowed)
assert (same | (np.abs(seen - expected) <= allowed)).all(), "the result is wrong"
