"""Keras 3, on TensorFlow."""

from collections.abc import Callable
from typing import Any

import numpy as np

from conformance.backends.frameworks.base import Framework, gradient_argument
from conformance.backends.frameworks.conversions import further_inputs, to_channels_first, to_channels_last
from conformance.backends.frameworks.recipe import Recipe, Step, step
from conformance.cases.model import Case
from conformance.hosts.answers import require
from reference.names import FLOATS


def start(device: str) -> tuple[str, str]:
    import os

    if device.lower() not in ("", "cpu"):
        raise NotImplementedError("it is run on the CPU only")
    os.environ["KERAS_BACKEND"] = "tensorflow"  # read when it is imported. On another backend its calls mean otherwise
    import keras
    import tensorflow as tf

    if keras.backend.backend() != "tensorflow":
        raise NotImplementedError("this process has imported it with a backend other than TensorFlow")
    return keras.__version__, f"cpu, on TensorFlow {tf.__version__}"


def run(
    call: Callable[..., Any], inputs: dict[str, np.ndarray], dtype: str, transposed: bool, gradient_of: str = "x"
) -> np.ndarray:
    import keras
    import tensorflow as tf

    arrays = {name: to_channels_last(array) if transposed else array for name, array in inputs.items()}
    with keras.device("cpu:0"), tf.GradientTape(watch_accessed_variables=False) as tape:
        x = keras.ops.cast(arrays["x"], dtype)
        further = {name: keras.ops.cast(array, dtype) for name, array in further_inputs(inputs).items()}
        leaf = further.get(gradient_of, x)
        if "dy" in arrays:
            tape.watch(leaf)
        result = call(x, **further)
    if "dy" in arrays:
        with keras.device("cpu:0"):
            result = tape.gradient(result, leaf, keras.ops.cast(arrays["dy"], result.dtype))
        if result is None:
            raise NotImplementedError("TensorFlow defines no gradient for this type")
    result = np.asarray(result)
    return to_channels_first(result) if transposed and gradient_of == "x" else result


class Keras(Framework):
    name = "keras"
    modules = ("keras", "tensorflow")

    def start(self) -> Step:
        return step(start, device=self.device)

    def around(self, call: Step, case: Case, backward: bool, *, channels_last_only: bool = False) -> Recipe:
        """`call` takes a tensor in the case's layout, or with its channels last."""
        require(not backward or case.dtype in FLOATS, "integers have no gradient")
        transposed = channels_last_only and case.layout == "NCHW"
        return Recipe(call, step(run, dtype=case.dtype, transposed=transposed, **gradient_argument(case, backward)))


FRAMEWORK = Keras
