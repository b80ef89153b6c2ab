"""`@arm64`: an aarch64 Python and the makers' aarch64 wheels, under QEMU."""

from conformance.backends.environments.setup import NUMPY, Setup

ARM64_FRAMEWORKS = ("opencv", "onnxruntime", "litert")
ARM64 = Setup("arm64", "Arm kernels on an emulated CPU", 0, 0, (NUMPY,), emulated_machine="aarch64")
