# This script fails while the fault is there.
#
# torch-decomposed-int8-cubic-wraps: Eager torch refuses bicubic interpolate on int8 and 16-bit integers. The
# operator's decomposition takes them, rounds towards zero, and lets a result beyond the type's range wrap
# around. On uint8 it rounds and saturates.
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

x = np.array([[[[35, -59, -118, -124, 80, 105, 27],
       [58, 11, 111, 80, -128, 91, -120],
       [58, -84, 92, 10, -52, -20, -121],
       [-97, 43, 37, 29, -30, 127, 123],
       [47, 38, 48, -29, -94, 56, 6]],
      [[-49, -4, 99, 111, -37, 18, -46],
       [24, -42, -28, 99, -70, 31, -107],
       [85, 73, -67, 96, -114, -42, -90],
       [-13, 75, -69, -115, -25, -78, -105],
       [20, -52, 44, -77, 113, -35, -101]],
      [[33, 109, -16, 116, -1, -20, 30],
       [126, 114, -11, 65, -1, 7, 73],
       [-22, 60, 54, 110, -99, 58, 109],
       [119, -125, 93, 123, 117, -90, 120],
       [99, 82, -6, -69, 77, 108, -60]]],
    
     [[[9, -15, 110, -118, 59, 29, -121],
       [56, -124, 66, 3, 109, -112, 87],
       [-111, -40, -18, 119, 15, -62, -67],
       [99, -71, -97, -55, 22, 13, 79],
       [15, -55, -23, 81, 32, 117, -34]],
      [[13, 24, 89, -91, -24, 104, -117],
       [82, -22, 84, -126, -35, -108, 39],
       [-58, 51, 113, -96, 93, -113, -31],
       [-18, -3, 121, 70, -49, -59, 92],
       [97, 2, -40, 126, -48, -82, 97]],
      [[79, 42, 117, 108, 63, 92, -65],
       [-92, 43, 54, -86, -27, 105, 15],
       [20, -79, 6, 5, -106, 123, 18],
       [-127, 69, 122, 23, -47, -80, 44],
       [-79, 19, 26, 118, -110, -1, 62]]]], np.int8)
inputs = {"x": x}

call = partial(interpolate, mode='bicubic', align_corners=True, size=[8, 11])
result = run_decomposed(call, inputs, kernels='upsample|adaptive_avg_pool', device='', threads=2, channels_last=False, bfloat16=False)

seen = result.astype(np.float64)[[1, 0, 0, 0, 0, 0], [1, 2, 2, 0, 2, 2], [4, 5, 5, 2, 5, 5], [3, 6, 10, 10, 5, 4]]  # the worst elements
expected = np.array([127.0, 127.0, 127.0, -128.0, 127.0, 127.0])
allowed = np.array([1.301, 1.332, 0.8172, 0.8173, 0.8168, 1.332])  # for rounding
print("seen", seen, "expected", expected, sep="\n")
same = (seen == expected) | (np.isnan(seen) & np.isnan(expected)) | np.isinf(allowed)
assert (same | (np.abs(seen - expected) <= allowed)).all(), "the result is wrong"
