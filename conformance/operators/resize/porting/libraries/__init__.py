"""The functions that `port` knows. Each module states what its framework's calls mean, apart from the adapter."""

from conformance.operators.resize.porting.libraries import (
    jax,
    keras,
    litert,
    onnx,
    opencv,
    openvino,
    paddle,
    pillow,
    scipy,
    skimage,
    tensorflow,
    torch,
    torchvision,
)
from conformance.operators.resize.porting.signatures import Library

LIBRARIES: dict[str, Library] = {
    module.LIBRARY.framework: module.LIBRARY
    for module in (
        torch,
        tensorflow,
        paddle,
        onnx,
        openvino,
        jax,
        litert,
        opencv,
        pillow,
        torchvision,
        keras,
        skimage,
        scipy,
    )
}
