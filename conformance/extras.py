"""Packages that the plain install leaves out."""

import importlib.util

from conformance.errors import InputError


def install_command(extra: str) -> str:
    return f"pip install 'kernel-conformance[{extra}]'"


def require_onnx() -> None:
    if not importlib.util.find_spec("onnx"):
        raise InputError(f"onnx is not installed; install it with: {install_command('onnx')}")
