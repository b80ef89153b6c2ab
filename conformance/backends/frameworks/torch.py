"""PyTorch."""

from collections.abc import Callable
from typing import Any

import numpy as np

from conformance.backends.frameworks.base import ANY_ARRAY, Framework, gradient_argument
from conformance.backends.frameworks.conversions import setting
from conformance.backends.frameworks.recipe import Recipe, Step, step
from conformance.cases.model import Case
from conformance.cases.quantisation import QUANTISATION_NAMES, quantisation_of
from conformance.hosts.answers import require
from reference.names import FLOATS
from reference.quantisation import Quantisation

ALIGNMENT = 64  # bytes, of torch's own memory


def start_torch(device: str, threads: int) -> tuple[str, str]:
    import torch

    try:
        found = torch.ones(1).to(device or "cpu").device
        torch.ones(1, device=found).item()
    except (RuntimeError, AssertionError, ImportError) as error:
        raise NotImplementedError(str(error).splitlines()[0]) from None
    if threads == 1:
        return str(torch.__version__), "cpu, one thread"
    name_of = getattr(getattr(torch, found.type, None), "get_device_name", None)
    return str(torch.__version__), name_of(found) if name_of else found.type


def load(array: np.ndarray, device: str, bfloat16: bool) -> Any:
    import torch

    if bfloat16 and array.dtype.kind not in "iub":
        tensor = torch.from_numpy(array.astype(np.float32)).bfloat16()
    else:
        tensor = torch.from_numpy(array)
    return tensor.to(device) if device else tensor


def load_view(array: np.ndarray, device: str) -> Any:
    """A copy with the view's own strides and alignment, which `to` and `clone` would not keep."""
    import torch

    view = torch.from_numpy(array)
    length = 1 + sum((extent - 1) * view.stride(axis) for axis, extent in enumerate(view.shape))
    offset = view.data_ptr() % ALIGNMENT // view.element_size()
    memory = torch.empty(offset + length, dtype=view.dtype, device=device or "cpu")
    memory[offset:] = view.as_strided([length], [1])
    return memory.as_strided(view.shape, view.stride(), offset)


def run_on_tensors(
    call: Callable[..., Any],
    inputs: dict[str, np.ndarray],
    device: str,
    threads: int,
    bfloat16: bool,
    channels_last: bool,
    views: bool = False,
    gradient_of: str = "x",
) -> Any:
    import torch

    tensors = {
        name: load_view(array, device) if views else load(array, device, bfloat16) for name, array in inputs.items()
    }
    x, dy = tensors.pop("x"), tensors.pop("dy", None)
    if channels_last:  # a view in the channels_last memory format
        x = x.permute(0, -1, *range(1, x.dim() - 1))

    with setting(torch.get_num_threads, torch.set_num_threads, threads):
        if dy is None:
            result = call(x, **tensors)
        else:
            dy = dy if views else dy.clone()  # autograd may use it as its own buffer
            if channels_last:
                dy = dy.permute(0, -1, *range(1, dy.dim() - 1))
            leaf = x if gradient_of == "x" else tensors[gradient_of]
            leaf.requires_grad_()
            call(x, **tensors).backward(dy)
            result = leaf.grad

    if channels_last and gradient_of == "x":
        result = result.permute(0, *range(2, result.dim()), 1)
    if bfloat16 and result.dtype == torch.bfloat16:
        return result.cpu().float().numpy().astype(inputs["x"].dtype)
    return (result.cpu() if device else result).numpy()


def run_quantised(
    call: Callable[..., Any],
    inputs: dict[str, np.ndarray],
    device: str,
    threads: int,
    channels_last: bool,
    scale: float,
    zero_point: int,
) -> Any:
    import torch

    stored = load(inputs["x"], device, bfloat16=False)
    if channels_last:
        stored = stored.permute(0, -1, *range(1, stored.dim() - 1))
    dtype = torch.qint8 if stored.dtype == torch.int8 else torch.quint8
    x = torch.quantize_per_tensor((stored.float() - zero_point) * scale, scale, zero_point, dtype)
    if not torch.equal(x.int_repr(), stored):
        raise NotImplementedError("quantize_per_tensor did not give the case's stored values")

    with setting(torch.get_num_threads, torch.set_num_threads, threads):
        y = call(x)
    if (y.q_scale(), y.q_zero_point()) != (x.q_scale(), x.q_zero_point()):
        raise NotImplementedError("it chose another scale or zero point for the result")
    result = y.int_repr()
    if channels_last:
        result = result.permute(0, *range(2, result.dim()), 1)
    return result.cpu().numpy()


class Torch(Framework):
    """Runs on two threads. On one, as in a data loader's worker, some calls take another kernel: `torch:serial`."""

    name = "torch"
    modules: tuple[str, ...] = ("torch",)
    variants = ("serial",)
    survives_a_fork = True
    unrolls_windows = False  # true of a route whose tool writes nodes for each pixel of a pooling window
    runner_fields = ANY_ARRAY | QUANTISATION_NAMES
    refusals = (
        r"\S+ not implemented for '[\w.]+'|Input dtype must be either a floating point or complex dtype"
        r"|Could not run '\S+' with arguments from the 'Quantized\w+' backend"
    )

    @property
    def _threads(self) -> int:
        return 1 if self.variant == "serial" else 2

    def start(self) -> Step:
        return step(start_torch, device=self.device, threads=self._threads)

    def process_variables(self) -> dict[str, str]:
        # An idle thread that spins would take a core from the other workers.
        threads = str(self._threads)
        return {"OMP_NUM_THREADS": threads, "MKL_NUM_THREADS": threads, "OMP_WAIT_POLICY": "PASSIVE"}

    def around(self, call: Step, case: Case, backward: bool) -> Recipe:
        """`call` takes a tensor whose channels are its second axis, and returns one."""
        require(not backward or case.dtype in FLOATS, "integers have no gradient")
        channels_last = case.layout == "NHWC"
        require(not channels_last or len(case.shape) >= 3, "channels last needs a spatial axis")
        options: dict[str, Any] = {"device": self.device, "threads": self._threads, "channels_last": channels_last}
        if quantisation := quantisation_of(case):
            _require_quantised_tensor(case, quantisation)
            scale, zero_point, _, _ = quantisation
            return Recipe(call, step(run_quantised, **options, scale=scale, zero_point=zero_point))
        if case.view:
            options["views"] = True
        options |= gradient_argument(case, backward)
        return Recipe(call, step(run_on_tensors, **options, bfloat16=case.dtype == "bfloat16"))


def _require_quantised_tensor(case: Case, quantisation: Quantisation) -> None:
    require(case.dtype in ("uint8", "int8"), "its quantised tensors have no 16-bit type")
    require(quantisation.same_on_both_sides, "a quantised result keeps the input's scale and zero point")
    require(not (case.view or case.giant), "a quantised tensor is made as a dense copy, by way of float32")


FRAMEWORK = Torch
