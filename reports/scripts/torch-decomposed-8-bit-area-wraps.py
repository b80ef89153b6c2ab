# This script fails while the fault is there.
#
# torch-decomposed-8-bit-area-wraps: Eager torch refuses interpolate with mode='area' on uint8, int8 and
# int16. The operator's decomposition takes them, and sums each window in that type, so in uint8 the mean of
# 171 and 171 is 43.
#
# Seen with torch+decomposed 2.13.0+cpu, on cpu.
#
#     pip install numpy==2.4.6 torch==2.13.0  # on Python 3.11

from __future__ import annotations

from collections.abc import Callable
from collections.abc import Iterator
from contextlib import ExitStack
from contextlib import contextmanager
from contextlib import nullcontext
from functools import partial
from typing import Any
import numpy as np
import re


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


@contextmanager
def decomposing(kernels: str) -> Iterator[list[str]]:
    """Gives the operators that run. One whose name matches `kernels` is decomposed, or declined."""
    from torch._decomp import decomposition_table
    from torch._dispatch.python import enable_python_dispatcher
    from torch.utils._python_dispatch import TorchDispatchMode

    executed = []

    class Decomposing(TorchDispatchMode):  # type: ignore[misc]
        def __torch_dispatch__(self, operator: Any, _types: Any, args: Any = (), kwargs: Any = None) -> Any:
            if not re.search(kernels, str(operator)):
                executed.append(str(operator))
                return operator(*args, **(kwargs or {}))
            if operator not in decomposition_table:
                raise NotImplementedError(f"torch has no decomposition of {operator}")
            with self:
                return decomposition_table[operator](*args, **(kwargs or {}))

    # The Python dispatcher decomposes above autograd, as in a compiled graph, so the gradient is that of the parts.
    with enable_python_dispatcher(), Decomposing():
        yield executed


def setting(read: Callable[[], Any], write: Callable[[Any], Any], value: Any) -> Any:
    """For `with`: a setting of the whole process, which is put back afterwards."""
    previous = read()
    if previous == value:
        return nullcontext()
    write(value)
    put_back = ExitStack()
    put_back.callback(write, previous)
    return put_back


ALIGNMENT = 64


def load_view(array: np.ndarray, device: str) -> Any:
    """A copy with the view's own strides and alignment, which `to` and `clone` would not keep."""
    import torch

    view = torch.from_numpy(array)
    length = 1 + sum((extent - 1) * view.stride(axis) for axis, extent in enumerate(view.shape))
    offset = view.data_ptr() % ALIGNMENT // view.element_size()
    memory = torch.empty(offset + length, dtype=view.dtype, device=device or "cpu")
    memory[offset:] = view.as_strided([length], [1])
    return memory.as_strided(view.shape, view.stride(), offset)


def load(array: np.ndarray, device: str, bfloat16: bool) -> Any:
    import torch

    if bfloat16 and array.dtype.kind not in "iub":
        tensor = torch.from_numpy(array.astype(np.float32)).bfloat16()
    else:
        tensor = torch.from_numpy(array)
    return tensor.to(device) if device else tensor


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


def run_decomposed(call: Callable[..., Any], inputs: dict[str, np.ndarray], kernels: str, **settings: Any) -> Any:
    with decomposing(kernels):
        return run_on_tensors(call, inputs, **settings)


def interpolate(t: Any, **arguments: Any) -> Any:
    import torch

    return torch.nn.functional.interpolate(t, **arguments)


print(*start_torch(device='', threads=2), flush=True)

x = np.array([[[[163, 69, 10, 4, 208, 233, 155],
       [186, 139, 239, 208, 0, 219, 8],
       [186, 44, 220, 138, 76, 108, 7],
       [31, 171, 165, 157, 98, 255, 251],
       [175, 166, 176, 99, 34, 184, 134]],
      [[79, 124, 227, 239, 91, 146, 82],
       [152, 86, 100, 227, 58, 159, 21],
       [213, 201, 61, 224, 14, 86, 38],
       [115, 203, 59, 13, 103, 50, 23],
       [148, 76, 172, 51, 241, 93, 27]],
      [[161, 237, 112, 244, 127, 108, 158],
       [254, 242, 117, 193, 127, 135, 201],
       [106, 188, 182, 238, 29, 186, 237],
       [247, 3, 221, 251, 245, 38, 248],
       [227, 210, 122, 59, 205, 236, 68]]],
    
     [[[137, 113, 238, 10, 187, 157, 7],
       [184, 4, 194, 131, 237, 16, 215],
       [17, 88, 110, 247, 143, 66, 61],
       [227, 57, 31, 73, 150, 141, 207],
       [143, 73, 105, 209, 160, 245, 94]],
      [[141, 152, 217, 37, 104, 232, 11],
       [210, 106, 212, 2, 93, 20, 167],
       [70, 179, 241, 32, 221, 15, 97],
       [110, 125, 249, 198, 79, 69, 220],
       [225, 130, 88, 254, 80, 46, 225]],
      [[207, 170, 245, 236, 191, 220, 63],
       [36, 171, 182, 42, 101, 233, 143],
       [148, 49, 134, 133, 22, 251, 146],
       [1, 197, 250, 151, 81, 48, 172],
       [49, 147, 154, 246, 18, 127, 190]]]], np.uint8)
inputs = {"x": x}

call = partial(interpolate, mode='area', size=[8, 11])
result = run_decomposed(call, inputs, kernels='upsample|adaptive_avg_pool', device='', threads=2, channels_last=False, bfloat16=False)

seen = result.astype(np.float64)[[1, 0, 0, 1, 0, 1], [1, 2, 2, 1, 1, 2], [4, 3, 1, 6, 1, 3], [3, 1, 1, 4, 4, 9]]  # the worst elements
expected = np.array([198.5, 197.5, 223.5, 197.25, 198.25, 193.25])
allowed = 1.126  # for rounding
print("seen", seen, "expected", expected, sep="\n")
same = (seen == expected) | (np.isnan(seen) & np.isnan(expected)) | np.isinf(allowed)
assert (same | (np.abs(seen - expected) <= allowed)).all(), "the result is wrong"
