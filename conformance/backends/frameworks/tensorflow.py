"""TensorFlow."""

from collections.abc import Callable
from typing import Any

import numpy as np

from conformance.backends.frameworks.base import ANY_ARRAY, Framework
from conformance.backends.frameworks.conversions import (
    setting,
    stored_like,
    to_channels_first,
    to_channels_last,
)
from conformance.backends.frameworks.recipe import Recipe, Step, step
from conformance.cases.model import Case
from conformance.hosts.answers import require
from reference.names import FLOATS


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


class TensorFlow(Framework):
    name = "tensorflow"
    modules: tuple[str, ...] = ("tensorflow",)
    idle_imports: tuple[str, ...] = ("h5py", "jax", "keras", "pandas", "scipy")
    runner_fields = ANY_ARRAY
    refusals = (
        r"Could not find device for node|Could not satisfy device specification '[^']*'"
        r"|Value for attr 'T' of \w+ is not in the list of allowed values"
    )

    _owns_process = False

    def take_over_process(self) -> None:
        self._owns_process = True

    def _placement(self) -> tuple[str, str]:
        kind, _, index = (self.device or "cpu").upper().partition(":")
        return kind, index or "0"

    def start(self) -> Step:
        kind, index = self._placement()
        for_good = {"for_good": True} if self._owns_process else {}
        return step(start_tensorflow, kind=kind, index=index, **for_good)

    def around(
        self, call: Step, case: Case, backward: bool, *, on_images: bool = False, returns_float32: bool = False
    ) -> Recipe:
        """`call` takes a tensor and returns one. With `on_images`, the channels are the last axis of both."""
        require(not backward or case.dtype in FLOATS, "integers have no gradient")
        kind, index = self._placement()
        runner = step(
            run_on_tensors,
            device=f"/device:{kind}:{index}",
            bfloat16=case.dtype == "bfloat16",
            transposed=on_images and case.layout == "NCHW",
            returns_float32=returns_float32,
        )
        if self._owns_process:
            runner.arguments["placement_is_strict"] = True
        return Recipe(call, runner)


FRAMEWORK = TensorFlow
