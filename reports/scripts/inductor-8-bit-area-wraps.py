# This script fails while the fault is there.
#
# inductor-8-bit-area-wraps: Eager torch refuses interpolate with mode='area' on uint8, int8 and int16. Under
# torch.compile the call runs, and keeps a window's sum and its pixel count in that type, so the mean of a
# large white image is 7. In 8 bits a window of 256 pixels has a count of 0, and the division kills the
# process.
#
# Seen with torch+compile 2.13.0+cpu, on cpu. It needs a C++ compiler.
#
#     pip install numpy==2.4.6 torch==2.13.0  # on Python 3.11

from __future__ import annotations

from collections.abc import Callable
from contextlib import ExitStack
from contextlib import nullcontext
from functools import partial
from typing import Any
import numpy as np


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


def with_generated_code(function: Callable[[], Any]) -> tuple[Any, list[str]]:
    """The function's result, and the code that Inductor wrote for it, which proves that Inductor ran."""
    import torch._inductor.config
    from torch._inductor.utils import run_and_get_code

    with torch._inductor.config.patch(compile_threads=1):  # no pool of processes, for one kernel at a time
        result, code = run_and_get_code(function)
    if not code:
        raise NotImplementedError("Inductor generated no code")
    return result, list(code)


def start_inductor(device: str, threads: int) -> tuple[str, str]:
    started = start_torch(device, threads)
    import torch

    # The first compilation shows whether there is a compiler, and takes far longer than a call may.
    try:
        with_generated_code(lambda: torch.compile(torch.sin)(torch.ones(8, device=device or "cpu")))
    except RuntimeError as error:
        raise NotImplementedError(str(error).strip().splitlines()[0]) from None
    return started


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


def between_neighbours(call: Callable[..., Any], convolved: bool, x: Any, **further: Any) -> Any:
    import torch

    def neighbour(t: Any) -> Any:
        if convolved:
            channels = t.shape[1]
            t = torch.nn.functional.conv2d(t, torch.eye(channels).reshape(channels, channels, 1, 1))
        reversed_axes = tuple(reversed(range(t.dim())))
        return t.permute(reversed_axes).contiguous().permute(reversed_axes)

    return neighbour(call(neighbour(x), **further))


def compile_and_run(
    call: Callable[..., Any], inputs: dict[str, np.ndarray], neighbours: bool, convolved: bool, **settings: Any
) -> tuple[Any, list[str]]:
    import torch

    def model(x: Any, **further: Any) -> Any:
        return between_neighbours(call, convolved, x, **further) if neighbours else call(x, **further)

    compiled = torch.compile(model, backend="inductor", fullgraph=True, dynamic=False)
    return with_generated_code(partial(run_on_tensors, compiled, inputs, **settings))


def run_compiled(call: Callable[..., Any], inputs: dict[str, np.ndarray], **settings: Any) -> Any:
    result, _ = compile_and_run(call, inputs, **settings)
    return result


def interpolate(t: Any, **arguments: Any) -> Any:
    import torch

    return torch.nn.functional.interpolate(t, **arguments)


print(*start_inductor(device='', threads=2), flush=True)

x = np.full((1, 520, 520, 1), 255, np.uint8)
inputs = {"x": x}

call = partial(interpolate, mode='area', size=[1, 2])
result = run_compiled(call, inputs, neighbours=True, convolved=False, device='', threads=2, channels_last=True, bfloat16=False)

seen = result.astype(np.float64)
expected = np.array([[[[254.9999999999991],
       [254.9999999999991]]]])
allowed = 2.556  # for rounding
print("seen", seen, "expected", expected, sep="\n")
same = (seen == expected) | (np.isnan(seen) & np.isnan(expected)) | np.isinf(allowed)
assert (same | (np.abs(seen - expected) <= allowed)).all(), "the result is wrong"
