# This script fails while the fault is there.
#
# xla-aligned-gradient-leaves-last-pixel-unwritten: Under jit_compile=True and with align_corners, the
# gradient of a bilinear resize is a dilated convolution. On an axis as long as 300,000 pixels, the last pixel
# of each channel is whatever the memory held.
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
import base64
import numpy as np
import zlib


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

x = np.random.default_rng((0, 0)).uniform(-1, 1, (1, 1, 1000003, 1)).astype(np.float32)
dy = np.frombuffer(zlib.decompress(base64.b64decode(
    "eJwNlvc/1/sbh/NpoIxEEhHKlj0y3vdthYyQEEIfKbuTkoYVDXVKU0idVEqLlIrQ+3VLW1HpSDQOkQaFkr5R+fYHXI/H9Xxcvzyf"
    "73TBPPGP3LHJimhwPRpNfgkpdWgCzVwii4da0unrrHfQZ7MGBntTyWSXK6UacNTyazyqdMXgxYtAav6zoP8Wz6LfrCTjuLNs7LQv"
    "bLz8I6jxFmUuT/TpZo8O/lMrx0TSxWlb+zC7mfMPy4gXQpfeXhiOns4HtsjBMldflPmYxm5+TKaKigQ2Zlk/b2voT5VaoXhfmMPa"
    "i9aTxzt5ii9pY/ua/sJD62eRiT7iwGFTsL0gySz+/goHLBJx3GN5Uu6WQo/bndznH/Np6EsFl+I4mWkor8crgnmsTTTH9nDLEvrX"
    "xAY7PwXBGIMufttpbaZ5QAbNwxfSQPkweHxXwfoDZtRgLI7lNp5UtFYcH3r44SBOhNaat2x03w+QK78LokfXQ1mwL9V9saCxzv+D"
    "f8cU8wW3L7Ko7rGo4nocJsW7U7zRGvS1vAyDRc7MNdwPFUQfgrdVIh64NMQHKxhAXmSr7RSjdohq/Qs6F+hRfP92/k3rEPf1UTil"
    "34vlIy8vti0WHYe7FH0wu9ICVR8IoW1IFJWrFdlqzQBMvBJDBvIytDtDiR7WbWLti72xYJSjtzyH0UocmQ/a47qWqZDSoYDR/XfB"
    "3C6CNk9aQm0fEDcbbOFLhpVBYaiRW/ZiBZ6VSCOf/rX08po5NTTI4oh8EL7tdOOKFFdSqsQk/NRrRqYPNrPx+sl0VcQfDVT3w++7"
    "kWA3ksVqvYQoKXacVf+zhXU66tHYln1cdLYIE+vTxO8XeiF72JFZdRZef7dCC1v6kW7HGNPmxGhqqGyAAb+1JBRMwdmah/nq5vtc"
    "xNpVIEyLx9c7fzPtB5mcc3odS7JMB7EjdSwvy4WkMRo4v5W48bYySYSvxXevPdiFMU6Yf9gcs1qewvTuDKYpkMJ9Jtp06nAdLLjS"
    "wG72LsRvqZ7sfG8Cb+DmjS4iCrSp+wZLMKlhHvnGcMZBsardYhNsO7iQplwahCcSbZy56DW2JsYCu3aUspAdGexq9nLmv9oC9QVJ"
    "KBEeRZ9fSNDHP9tNDirh88oQfNL/HT6mHeMTqnSw5YcpfcudgDLWiWAo9gq+6DyEGrktQAEv2Yw4HTwg7kF57+Oozi0fPqoC9k1P"
    "w9JOjrexMoKEfCumFpaIs7f2Mx1nCdy+ORSNGhr+cJoUp/iMvfTQRoH3eLzz/n8s+rEUGi77F568N8SXshlcpK4kNkpOxfmWSRir"
    "fBkaAnQo+40DFTvXc0YygXBriRPD6m2wIFuGfcyQpd1NblhmfwmE68rgaIaAoTCN9h/zomHTi9zpnIkUsyWKMgXpvPv0VPinWQ8+"
    "VHM4bFAG2iYvWZRkIE5zXkMLmSMe3B1EomfXU8luL/o4qo0xenMY2i6minHWoJ7kRB2a4+mcXzCW+KzHw1/+x+fePsm0HnpSca4r"
    "LZgxFberp1EHpwAStqYEj8fQlgQhXJAR4lHXVbh/YQk7aPgC3pl70ajbKow4F0F7XBu4vbcOcoNftZhf3S1+gbQp+q89AI0FhmhU"
    "cROS1TTIx0MC65qV6bVOPB2MH09qd8Xwi+lezmv+Grhn7knTzZPRZ50QdwW/4Jxz/Ol96R4+5eQRaGj5DjbXJqJnWDbLaD8CO4dF"
    "WHtgKnPfb0eLtY3wdeseuLzYgv7rmsGGH5VDR6g9RefGUat2KhZNa2fJuyJx+YXZIEiXY1kbwmom+P0Am7MxfNonIZWpraF5mqf5"
    "s3Yb6caDHP5WoyQdXy0NJTb5kHb/BBy0siWlAjEm3iyB2rGz2Kux01AYuYSspexRNyaZCbqUmVG5GPrdCuDPX4vnl2rstDXOUMRX"
    "MuPYnfRz/OVlskz1rj+GOVhS6vI2NsMhjzkXb4WOx3Jk+7MWHjgCvf2eTJOUNdD0rR9VK9znthzYzoSGAqzW+cZufvaBuXYbuNzp"
    "pcysKB7xciJ7l3qDTdXZiJHcFc7C8xAYH8vnLgfpwprOZXg7MpktdhGAda0tfVntCYZjjrEeLavrBit04PltTVr6IoTmOGyCuzZz"
    "+RrNjSCoFmemfde5zGxn3Kr3CV5rLqLnG0NQ70ciSmaegLYH80h8dRKVd8rg5pJVOLVuHYoca2WZHXmwT7QGNE6E0HIdoLA783Fa"
    "2yaYg21snWoa//qODE4qlqblU2WoWSqK9AIDsOzIHFTbtJ6yznCwZvpKWitUo1ciSugfFs4eTsnl173MZGv+WkV/X5RnVlXTabHm"
    "KCyy0qS9GhNITncezRqnRVs9LjHv4Dga/pwODaPinPRuUej+kEJF0T08/OVOx73TsPE/fTSVCKTrFkHkoN0F/EpvGggKwJ7uUYbZ"
    "Mlh5IIf5C/1IMmIFOQ1WcRdDdsDpyTvBdlsOuDQFkevtUIhLUsd299/8ATzBH5QMoB0qkTT091LKiw7AIJtT7JaTHt/hZMJwiQGZ"
    "uumgVHUENdScZLzBIOvJyOMVD0aSTGsT2G+wxVIKRSUFL1sHBROcJ2KJh3wN0Tpfhwrcb3KFp3VRp+oztJZ2QOl7V/ZGzgcqhjZi"
    "iE8y3vwiIGc/bZa49TXERoWyet/P0Cmhior6fniyThbGTVXEy88y+YGUbqYW64Pj0hJAIHqKPXhkRxmJ0hBVl4hqkq1wo8eKuFkv"
    "uMliCVS6dD3EZU7E7DYzzM6vBecT6ziVU5FUL+kJJ7ImYEyCImq8d8egZ4ZYEZgErls8SHxnCkolTKSWM8VwE5wgddEu7n76/erx"
    "D10wTC+R5EMcseq3Dr4RWLBr1/LZE/06uPj7MMuyvso9/vSC295hj5VHbrORYwqsOzIRhnS1cJeWHVM4oc4iDM3ZWRtJPKpujG7S"
    "S5jSimqW1W1PL6JN8e86b7pY68+yOpZgp5kxhVpXQpW8DWYqFrCeVTOx0P0VCCVDCMsMqf25CYheecSelnVAzkwFPvn1XJIac4UV"
    "/fgFFSuFlO5tgQHqLhQXvQt4d3v6Wi/BFFxXwtXNhba9amIU7CVC9SVuVObsQp568ej3/geLucNRnscoXJpvDnghiQ0kJqLUC1m8"
    "lDWJ1e/QIt9RUwyeKMDWFEnCriIWcraYX1XvibllOoRKhfye4hVc2LlUKtloQg4jM8ghfBUmzXfG0FJPevnoJQR2PIbxcmdZpXIQ"
    "NfVZ4DRzWdrwyBpDDztS2IthVnJQC3XLrWjc7xCULhcjk8whfvfoDihs2QT3smKp/OlMrO8p5oIahrinuTz01T9l9EATGyO62ZL2"
    "Dmif+4UN1ixkjeE6rEevlf/44S+8nXKOyRYk07ETVcAMp2OTmSkNdXvZil/RI0HmEMRKmGHbnVlcU8002iZihn35KbR+YDwuKrsO"
    "fQqGuPQqsqLVouSOoZh/Zju8uqDKnj1rsx1UuAFXXytA9ozTMHkwBU2/OWL26Qj2c1caqiw9znxvGdB8P1U4ygzo/tgNkN2HKE9a"
    "9MlOBjVGJqDfNz3Yc82Ftn+cS/5RykxE0Rgbc4wxZ04SM513DmJ0zanqexz2nhxh2oH9XPH+Xja9Zzap/QLaftAU9iuL4B2ZCfhT"
    "biwFR6XRomxFipK9wLUcbedt/aRYQ6kv+miokkh+N5hHzUBxVT+cpvGW9ftMQevYBZRhOQ+7770HlVclrHBjB7holwJr84dmNxn8"
    "esMOb6QnMZ1MbVRWewAmzpNh5sID0NM8j0Z7jdDUMYYq9vqg3IglKg+nUOzpNOai+oc/Z4iP5a3BYWAHnIQdnIqKFkqvcKL8cbEo"
    "kbeY/rnlxbIbHkPFiAjZzbLGIzXpmJV9hhWYm9ECW2nae28mBjjqY+CyRViYNwm8gkqZaMVsfD63iz+jMI8SG23IOdaTdh0ZywoG"
    "/HHQ25lG7jrgzFohFI+JRGnmDFdPiOK8JjMc7hfi/UQVWrhiLqbYqeEvvTjSC4iimohxdCFeQIJyCaprmIT/WU+jQZF80HVr4XUv"
    "3uduVF5lselu1Dejmjt1VAUfVE2E7/vesS61VmYvuRgDYtfRa5NTrEC6ABYIjLktJ+O5Tn4xvQhTIl85Dz792yC8r43mI+M1uDgT"
    "Mfrb/ifbd9KSjr9bRrL5LSzFrhB+Pv2XHdF3psPhVuhWJYBmCSGquxvRhGotEjmmQO+s1HHlUQPIzV2HjW890Gd/Ip0vlMeYfX3Q"
    "mLGIBgySaL1RKG6qHUsHRL0w4o/TtsdyaCRMJs58ElqM/GSeD1fRiZ53sKJ5D3w+F0y3LSZieLM1Fb3fxebYvGGbR3zwhGUf+PqG"
    "0bq9UzD3mi+eWmgLl+eqw5Vr86n+QgS22k2gtFQ13HxGgSu8v4HWD6n9adfPJhtJ4V0zV4y80QMGV/VpSlQHBCi9ZSczkyE8wBRc"
    "zyuh6tnZgJoC9vvjPvamaSW2+Gxlv/YY4b9e5RDU7YqfxJLol6AUNrk3crs3WGJ59nm21NyAb9YtAdu2u3ywcR57Uj4RPVzm4jh/"
    "J7IpN6ZnUmFwMfw+9723mB9j1wz6cpMxwiENxrc0sX4FdzZoqUZJGqZYrF0BjttmUeWjT7DzdQd/XS8CpWSqYFHyB5Y5sJTm/neB"
    "u6NihT+aZqKWeiW792Ev65pxlM2vPF8TvdeAUjJEqOVwMO4unog7FmWCl700Dm9WpxWza9nFqf+xR7XRFNy5iN2rXUTHlTh4nGTO"
    "BZrIsiyrJE7HeR2Fmomi5axVJKF3jYWOb2YOkyKY6PLl6DLGm537sRHzm1sgQSoQx46oUkjvn45HCq9/8HrAMp7I0IqFY/GZRBKt"
    "TVxGz45MptWS6iTvL0qGoY6ctpM8Hu0VZVPjSsBktwg+MdsIG6Z2sW5NJ5xa6Yz9g4f4gmO7+LIaf/A4lwAN5kqoz+tyd7RSqP6W"
    "GJ4dcEX7ru7rwj/f/VDJEmjZ4YJlU+ww6Z42jS7PZdtma9CRIms01HXEo7U5zG5uE/wf5YdTdw=="
)), np.float32).reshape((1, 1, 999, 1)).copy()
inputs = {"x": x, "dy": dy}

call = partial(raw_resize, size=[1, 999], operator='ResizeBilinear', align_corners=True)
result = run_compiled(call, inputs, device='/device:CPU:0', bfloat16=False, transposed=False, returns_float32=True)

seen = result.astype(np.float64)[[0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0], [1000002, 1000001, 1000000, 999999, 999998, 999997], [0, 0, 0, 0, 0, 0]]  # the worst elements
expected = np.array([0.4105854034423828, 0.0, 0.0, 0.0, 0.0, 0.0])
allowed = np.array([0.05135, 0.05135, 4.907e-45, 4.907e-45, 4.907e-45, 4.907e-45])  # for rounding
print("seen", seen, "expected", expected, sep="\n")
same = (seen == expected) | (np.isnan(seen) & np.isnan(expected)) | np.isinf(allowed)
assert (same | (np.abs(seen - expected) <= allowed)).all(), "the result is wrong"
