"""The functions that `port` knows. Each module states what its framework's calls mean, apart from the adapter."""

from conformance.operators.resize.porting.libraries import (
    jax,
    litert,
    onnx,
    opencv,
    openvino,
    paddle,
    pillow,
    tensorflow,
    torch,
)
from conformance.operators.resize.porting.signatures import Library

LIBRARIES: dict[str, Library] = {
    module.LIBRARY.framework: module.LIBRARY
    for module in (torch, tensorflow, paddle, onnx, openvino, jax, litert, opencv, pillow)
}
