# This script fails while the fault is there.
#
# torch-grid-sample-offsets-wrap: The 2-D CPU kernel of grid_sample holds its offsets in integers as wide as
# the data. With float16 or bfloat16 they wrap around 32,768 elements into an image, so the forward reads
# other pixels or other memory, and the backward writes there. An extent of 32,768 or more wraps too, and
# pixels along it are then taken for padding.
#
# Seen with torch 2.13.0+cpu, on cpu.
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


def grid_sample(t: Any, grid: Any, **arguments: Any) -> Any:
    import torch

    return torch.nn.functional.grid_sample(t, grid, **arguments)


print(*start_torch(device='', threads=2), flush=True)

x = np.random.default_rng((1, 0)).uniform(-1, 1, (1, 1, 300, 300)).astype(np.float16)
x.flat[[5752, 21436, 47220, 49171, 57073, 65130, 79076]] = [-6.104e-05, -6.104e-05, 6.104e-05, 6.104e-05, 6.104e-05, 6.104e-05, 6.104e-05]  # no subnormals
grid = np.array([[[[-0.2102, 0.703],
       [-0.2103, 0.7026],
       [-0.209, 0.7017],
       [-0.2113, 0.7046],
       [-0.2095, 0.702],
       [-0.21, 0.705],
       [-0.2087, 0.7026],
       [-0.211, 0.702]],
      [[-0.2102, 0.7046],
       [-0.211, 0.703],
       [-0.2095, 0.7036],
       [-0.2113, 0.7046],
       [-0.2094, 0.7026],
       [-0.2084, 0.7046],
       [-0.2108, 0.703],
       [-0.2087, 0.7036]],
      [[-0.211, 0.7017],
       [-0.2106, 0.7026],
       [-0.211, 0.703],
       [-0.2092, 0.704],
       [-0.2109, 0.7017],
       [-0.2112, 0.7026],
       [-0.2089, 0.702],
       [-0.2096, 0.7017]],
      [[-0.21, 0.704],
       [-0.2095, 0.703],
       [-0.2097, 0.702],
       [-0.2101, 0.704],
       [-0.2103, 0.7036],
       [-0.2096, 0.703],
       [-0.2114, 0.7026],
       [-0.2095, 0.7026]],
      [[-0.2092, 0.7036],
       [-0.21, 0.7046],
       [-0.2091, 0.7017],
       [-0.2095, 0.7026],
       [-0.2095, 0.705],
       [-0.2086, 0.705],
       [-0.2087, 0.7026],
       [-0.2101, 0.704]],
      [[-0.2091, 0.703],
       [-0.2104, 0.704],
       [-0.2109, 0.702],
       [-0.2086, 0.705],
       [-0.21, 0.7046],
       [-0.2096, 0.703],
       [-0.2087, 0.7046],
       [-0.21, 0.7046]],
      [[-0.211, 0.704],
       [-0.2115, 0.7036],
       [-0.2098, 0.704],
       [-0.2086, 0.7036],
       [-0.2113, 0.703],
       [-0.2097, 0.702],
       [-0.2089, 0.7026],
       [-0.2098, 0.7046]],
      [[-0.2108, 0.7026],
       [-0.2112, 0.7046],
       [-0.2117, 0.7046],
       [-0.2086, 0.7046],
       [-0.2095, 0.702],
       [-0.2098, 0.705],
       [-0.2102, 0.703],
       [-0.2113, 0.7026]]]], np.float16)
inputs = {"x": x, "grid": grid}

call = partial(grid_sample, mode='bilinear', padding_mode='zeros', align_corners=False)
result = run_on_tensors(call, inputs, device='', threads=2, channels_last=False, bfloat16=False)

seen = result.astype(np.float64)
expected = np.array([[[[0.4560521305538714, 0.4304216387172346, 0.4453465919941664, 0.34572627583838766,
        0.45602506678551435, 0.3897092565894127, 0.5006557500455528, 0.3519612226373283],
       [0.4027974349010037, 0.3890299613121897, 0.48791966680437326, 0.34572627583838766,
        0.4795960873598233, 0.48082848940975964, 0.40817915252409875, 0.52111462270841],
       [0.33342685329989763, 0.41044628980307607, 0.3890299613121897, 0.47220220137387514,
        0.34424068545922637, 0.36050791751767974, 0.47198028140701354, 0.4344958254368976],
       [0.44042954966425896, 0.4947432428598404, 0.4496429809369147, 0.43361512808769476,
        0.4406571190993418, 0.4895104207098484, 0.3405325686035212, 0.4753841548226774],
       [0.49898465210571885, 0.4150694031268358, 0.4431764386827126, 0.4753841548226774,
        0.4089946188032627, 0.44274400267750025, 0.5006557500455528, 0.43361512808769476],
       [0.5104417093098164, 0.4110274215345271, 0.3623619759455323, 0.44274400267750025,
        0.4150694031268358, 0.4895104207098484, 0.46565331565216184, 0.4150694031268358],
       [0.3733812439459143, 0.353484807703353, 0.44572499161586165, 0.5266471153590828,
        0.36988077010028064, 0.4496429809369147, 0.49644381750840694, 0.4201277943793684],
       [0.39047094088891754, 0.3520675157342339, 0.326702556150849, 0.47071170690469444,
        0.45602506678551435, 0.3945305971428752, 0.4560521305538714, 0.3505202430606005]]]])
allowed = np.array([[[[0.003387, 0.003331, 0.004076, 0.002806, 0.004141, 0.003583, 0.004432, 0.003139],
       [0.003021, 0.003145, 0.004242, 0.002806, 0.00431, 0.004149, 0.003214, 0.004433],
       [0.003136, 0.003268, 0.003145, 0.004123, 0.003161, 0.00311, 0.004251, 0.003977],
       [0.003938, 0.004429, 0.004097, 0.003132, 0.003155, 0.004403, 0.003047, 0.004285],
       [0.004306, 0.003761, 0.004056, 0.004285, 0.003699, 0.003902, 0.004432, 0.003132],
       [0.00451, 0.003048, 0.003167, 0.003902, 0.003761, 0.004403, 0.00406, 0.003761],
       [0.002907, 0.002829, 0.003969, 0.004465, 0.003076, 0.004097, 0.004407, 0.003791],
       [0.003205, 0.00283, 0.002734, 0.004089, 0.004141, 0.003612, 0.003387, 0.003079]]]])  # for rounding
print("seen", seen, "expected", expected, sep="\n")
same = (seen == expected) | (np.isnan(seen) & np.isnan(expected)) | np.isinf(allowed)
assert (same | (np.abs(seen - expected) <= allowed)).all(), "the result is wrong"
