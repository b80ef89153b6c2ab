"""`@arm64`: an aarch64 Python and the makers' aarch64 wheels, under QEMU."""

import platform
import shlex
from pathlib import Path

from conformance.backends.environments.fetching import Fetcher
from conformance.backends.environments.setup import NUMPY, PYTHON, Package, Setup, requirements
from conformance.errors import InputError

ARM64_FRAMEWORKS = ("opencv", "onnxruntime", "litert")

_MACHINE = "aarch64"
# The frameworks choose their kernels by the CPU. This one has NEON, half precision and dot products, and no SVE.
_CPU = "Cortex-A76"
_QEMU_VERSION = "10.2.2"
_PYTHON_VERSION = PYTHON.requirement.partition("=")[2]
_GLIBC_MINOR = 34  # LiteRT's wheel needs a later one than the 2.27 in its name
# pip takes these as they are, and adds no earlier ones.
_WHEEL_PLATFORMS = (
    *(f"manylinux_2_{minor}_{_MACHINE}" for minor in range(_GLIBC_MINOR, 16, -1)),
    f"manylinux2014_{_MACHINE}",  # the older name of 2_17, which alone protobuf has
)

_FOR_THIS_MACHINE = (
    Package(f"qemu-execve-aarch64={_QEMU_VERSION}", "GPL-2.0-only"),
    Package(f"sysroot_linux-aarch64=2.{_GLIBC_MINOR}", "LGPL-2.0-or-later and GPL-2.0-or-later"),  # Arm's C library
)
_FOR_ARM = (PYTHON, Package("libstdcxx=16.2", "GPL-3.0-only with GCC-exception-3.1"))
_WHEELS = (
    Package("opencv-python-headless==5.1.0.95", "Apache-2.0"),
    Package("onnxruntime==1.32.0", "MIT"),
    Package("ai-edge-litert==2.4.1", "Apache-2.0"),
    NUMPY,
    Package("onnx==1.24.0", "Apache-2.0"),
    Package("protobuf==7.37.1", "BSD-3-Clause"),
    Package("flatbuffers==26.12.11", "Apache-2.0"),
    # It gives only the type bfloat16. Under QEMU, 0.7.0 takes 13 s longer to import.
    Package("ml_dtypes==0.5.4", "Apache-2.0"),
)


def machine_is_arm64() -> bool:
    return platform.machine() == _MACHINE


class _UnderQemu(Setup):
    def require_machine(self) -> None:
        if machine_is_arm64():
            raise InputError(
                f"this machine is itself {_MACHINE}, so the plain backend runs Arm's kernels: leave out @{self.name}"
            )

    def build(self, folder: Path, fetcher: Fetcher) -> str:
        self.require_machine()
        qemu, arm = folder / "qemu", folder / "prefix"
        fetcher.conda(qemu, requirements(_FOR_THIS_MACHINE))
        fetcher.conda(arm, requirements(_FOR_ARM), f"linux-{_MACHINE}")
        packages = arm / "lib" / f"python{_PYTHON_VERSION}" / "site-packages"
        fetcher.pip_into(packages, requirements(self.pypi), _PYTHON_VERSION, _WHEEL_PLATFORMS)

        emulator = qemu / "bin" / "qemu-execve-aarch64"
        libraries = qemu / "aarch64-conda-linux-gnu" / "sysroot"
        return shlex.join(map(str, [emulator, "-cpu", _CPU.lower(), "-L", libraries, arm / "bin" / "python"]))


ARM64 = _UnderQemu(
    "arm64",
    "Arm kernels on an emulated CPU",
    download_mb=210,
    disk_mb=1080,
    pypi=_WHEELS,
    conda=(*_FOR_THIS_MACHINE, *_FOR_ARM),
    notice=f"QEMU emulates a {_CPU}. A fault that it shows may be its own, and not that of a chip.",
    emulated_machine=_MACHINE,
    emulated_cpu=f"{_CPU} under QEMU {_QEMU_VERSION}",
    budget=3000,
)
