"""torchvision's transforms, on tensors."""

import importlib.util
from typing import ClassVar

from conformance.backends.environments.cache import Environment, State
from conformance.backends.environments.setup import PYTHON, Package, Setup
from conformance.backends.frameworks.base import Framework
from conformance.backends.frameworks.recipe import Recipe, Step, step
from conformance.backends.frameworks.torch import Torch
from conformance.cases.model import Case

# PyPI's wheel works only beside the build of torch that it was made for, which on Linux brings gigabytes of CUDA.
SETUP = Setup(
    "torchvision",
    "torchvision, with a CPU build of torch",
    download_mb=205,
    disk_mb=1062,
    conda=(
        PYTHON,
        Package("torchvision ==0.28.0 cpu*", "BSD-3-Clause"),
        Package("pytorch ==2.13.0 cpu_generic*", "BSD-3-Clause"),
    ),
    pypi=(Package("ml_dtypes==0.7.0", "Apache-2.0"),),
)


def start(device: str) -> tuple[str, str]:
    import torch
    import torchvision.transforms.v2

    if device.lower() not in ("", "cpu"):
        raise NotImplementedError("it is run on the CPU only")
    return torchvision.__version__, f"cpu, on torch {torch.__version__}"


class Torchvision(Framework):
    """Its calls are those of `transforms.v2`. `torchvision:v1` makes those of `transforms`."""

    name = "torchvision"
    modules = ("torchvision",)
    variants = ("v1",)
    refusals = Torch.refusals
    setups: ClassVar = {"": SETUP}

    @property
    def setup(self) -> Setup | None:
        """One that lies beside the suite serves, unless `conformance install` has been run."""
        is_here = importlib.util.find_spec("torchvision") is not None
        return None if is_here and Environment(SETUP).state is State.MISSING else SETUP

    def start(self) -> Step:
        return step(start, device=self.device)

    def around(self, call: Step, case: Case, backward: bool) -> Recipe:
        """`call` takes a tensor that has its channels first."""
        return Torch().around(call, case, backward)


FRAMEWORK = Torchvision
