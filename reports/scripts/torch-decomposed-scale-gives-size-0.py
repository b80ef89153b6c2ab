# This script fails while the fault is there.
#
# torch-decomposed-scale-gives-size-0: Eager torch refuses a scale_factor so small that the output's size is
# 0. The decomposition of interpolate returns an empty tensor.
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

x = np.array([[[[0.27392337, -0.46042657, -0.918053, -0.96694475],
       [0.6265405, 0.82551116, 0.21327156, 0.4589931],
       [0.08724998, 0.87014484, 0.63170713, -0.994523],
       [0.7148085, -0.93282884, 0.4593109, -0.64868873]],
      [[0.7263578, 0.082922444, -0.4005762, -0.15462556],
       [-0.9433607, -0.75143343, 0.34124884, 0.29437903],
       [0.23077023, -0.23264489, 0.9944199, 0.9616707],
       [0.37108397, 0.30091855, 0.37689346, -0.22215715]]]], np.float32)
inputs = {"x": x}

try:
    call = partial(interpolate, mode='bilinear', align_corners=False, scale_factor=[0.1, 0.1])
    result = run_decomposed(call, inputs, kernels='upsample|adaptive_avg_pool', device='', threads=2, channels_last=False, bfloat16=False)
except (ImportError, AttributeError, NameError):
    raise  # no refusal, but a fault of this script or of its environment
except Exception as error:
    print("refused:", error)
else:
    print("returned:", repr(result))
    raise SystemExit("an illegal call was accepted")

# A refusal counts only if the nearest legal call runs.
x = np.array([[[[0.27392337, -0.46042657, -0.918053, -0.96694475],
       [0.6265405, 0.82551116, 0.21327156, 0.4589931],
       [0.08724998, 0.87014484, 0.63170713, -0.994523],
       [0.7148085, -0.93282884, 0.4593109, -0.64868873]],
      [[0.7263578, 0.082922444, -0.4005762, -0.15462556],
       [-0.9433607, -0.75143343, 0.34124884, 0.29437903],
       [0.23077023, -0.23264489, 0.9944199, 0.9616707],
       [0.37108397, 0.30091855, 0.37689346, -0.22215715]]]], np.float32)
inputs = {"x": x}
call = partial(interpolate, mode='bilinear', align_corners=False, scale_factor=[2.0, 2.0])
result = run_decomposed(call, inputs, kernels='upsample|adaptive_avg_pool', device='', threads=2, channels_last=False, bfloat16=False)
