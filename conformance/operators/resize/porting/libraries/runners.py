"""How each library is handed an array. These run in the library's process, and return the result as an array."""

from collections.abc import Callable
from typing import Any

import numpy as np

from conformance.backends.frameworks.litert import interpret, one_operator_model
from conformance.backends.frameworks.onnxruntime import CPU_PROVIDER, OPSET, one_node_model, open_session
from conformance.backends.frameworks.openvino import infer


def as_it_is(call: Callable[..., Any], array: np.ndarray) -> np.ndarray:
    return np.asarray(call(array))


def as_opencv_image(call: Callable[..., Any], array: np.ndarray) -> np.ndarray:
    return np.atleast_3d(call(array))


def as_pil_image(call: Callable[..., Any], array: np.ndarray) -> np.ndarray:
    from PIL import Image

    if array.dtype == np.uint8 and array.shape[-1] == 3:
        return np.asarray(call(Image.fromarray(array)))
    # No other mode holds several channels and treats them alike.
    planes = np.moveaxis(array, -1, 0)
    return np.stack([np.asarray(call(Image.fromarray(plane.copy()))) for plane in planes], axis=-1)


def as_torch_tensor(call: Callable[..., Any], array: np.ndarray) -> np.ndarray:
    import torch

    return np.asarray(call(torch.tensor(array)))


def as_paddle_tensor(call: Callable[..., Any], array: np.ndarray) -> np.ndarray:
    import paddle

    return np.asarray(call(paddle.to_tensor(array)))


def as_tensorflow_tensor(call: Callable[..., Any], array: np.ndarray) -> np.ndarray:
    import tensorflow as tf

    with tf.device("cpu"):
        return np.asarray(call(tf.constant(array)))


def as_jax_array(call: Callable[..., Any], array: np.ndarray) -> np.ndarray:
    import jax

    return np.asarray(call(jax.device_put(array, jax.devices("cpu")[0])))


def in_an_onnx_model(call: Callable[..., Any], array: np.ndarray) -> np.ndarray:
    model = one_node_model(call, {"x": array}, "UINT8" if array.dtype == np.uint8 else "FLOAT", OPSET)
    return np.asarray(open_session(model, CPU_PROVIDER).run(None, {"x": array})[0])


def in_an_openvino_model(call: Callable[..., Any], array: np.ndarray) -> np.ndarray:
    import openvino as ov
    import openvino.opset11 as ops

    parameter = ops.parameter(list(array.shape), array.dtype)
    return np.asarray(infer(ov.Model([call(parameter)], [parameter]), array, "CPU", False))


def in_a_litert_model(call: Callable[..., Any], array: np.ndarray) -> np.ndarray:
    _, _, size = call()
    output_shape = [len(array), *size, array.shape[-1]]
    return np.asarray(interpret(one_operator_model(call, array, output_shape), array, True))
