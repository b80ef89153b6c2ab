# This script fails while the fault is there.
#
# inductor-gradient-to-one-column-does-not-compile: With an output width of 1, Inductor vectorises the scatter
# in the backward of interpolate along the output's height. From an input of one row, the scatter's index is
# then a scalar, and on several threads the C++ code generator asserts that it is a vector.
#
# Seen with torch+compile 2.13.0+cpu, on cpu. It needs a C++ compiler. What the fault needs: a CPU with vector
# instructions, such as AVX2, and more than one thread.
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

x = np.array([[[[0.8861122, 0.022655105]],
      [[0.9524874, -0.83832794]],
      [[0.21471167, -0.24702683]],
      [[0.60380244, -0.65094435]],
      [[0.7432706, 0.0878828]],
      [[0.8044302, -0.04569295]],
      [[-0.13900745, 0.57789344]],
      [[0.968306, -0.2605484]],
      [[0.93786573, 0.8580528]],
      [[-0.6446148, 0.21770324]],
      [[0.40972948, 0.88560736]],
      [[0.33131483, -0.7332085]],
      [[-0.004264802, -0.012760332]],
      [[0.0004523787, 0.91716456]],
      [[-0.3001252, -0.5524577]],
      [[0.044174004, 0.28234184]],
      [[0.8782141, 0.1640316]],
      [[-0.4643332, 0.8595494]],
      [[-0.01654943, 0.35160172]],
      [[-0.04792218, -0.5660399]],
      [[0.3851041, 0.54126096]],
      [[-0.618423, -0.08016797]],
      [[-0.27636987, -0.65854037]],
      [[-0.5572967, 0.9250148]],
      [[0.7684461, -0.23541635]],
      [[0.47894648, -0.9160639]],
      [[0.8301144, 0.0743417]],
      [[0.6405356, -0.44812348]],
      [[-0.24775237, -0.30391255]],
      [[0.94487935, -0.14108023]],
      [[-0.00061451894, 0.91195786]],
      [[0.8063912, -0.20997898]],
      [[-0.38528416, 0.61409587]],
      [[-0.7850568, -0.21562217]],
      [[0.75286764, 0.8352848]],
      [[-0.53304744, -0.8425597]],
      [[0.575455, 0.24355613]],
      [[-0.5249904, 0.011786388]],
      [[-0.85716355, 0.40017465]],
      [[0.053450912, 0.40929574]],
      [[-0.82366127, 0.28963006]],
      [[-0.25932825, -0.001382868]],
      [[-0.329035, 0.26817304]],
      [[0.13652188, 0.23422952]],
      [[-0.87324077, -0.5497168]],
      [[-0.85619086, -0.2334043]],
      [[-0.03798301, -0.7753161]],
      [[0.33517817, -0.025286488]],
      [[0.0006594241, 0.19493169]],
      [[0.8697568, 0.17772993]],
      [[-0.8130349, -0.7070615]],
      [[0.38778624, -0.35476556]],
      [[0.51057446, 0.02127761]],
      [[-0.24062291, 0.4788974]],
      [[-0.6340384, -0.4303748]],
      [[-0.41611835, -0.16936392]],
      [[0.8142277, 0.6250793]],
      [[0.6432068, 0.26229972]],
      [[-0.98357236, -0.4277339]],
      [[0.0035988053, 0.7969095]],
      [[-0.27244315, 0.10111893]],
      [[0.6970897, -0.317187]],
      [[0.49614966, 0.19005443]],
      [[0.050663784, 0.25958183]]]], np.float32)
dy = np.array([[[[0.9596362],
       [-0.13209534]],
      [[-0.7092912],
       [-0.87715816]],
      [[0.4674709],
       [-0.9196754]],
      [[0.46268544],
       [-0.10488021]],
      [[0.033306155],
       [0.49941212]],
      [[-0.7964594],
       [0.2812514]],
      [[0.5858543],
       [0.64566755]],
      [[-0.44959384],
       [0.0942605]],
      [[0.24604487],
       [0.45644823]],
      [[-0.5242916],
       [-0.5955983]],
      [[0.20891567],
       [-0.7808402]],
      [[-0.44468698],
       [-0.9730137]],
      [[-0.6437964],
       [-0.50190043]],
      [[0.3852122],
       [0.11262029]],
      [[0.09077312],
       [0.65316045]],
      [[0.39278862],
       [0.09760445]],
      [[-0.32909548],
       [-0.24918927]],
      [[-0.5286974],
       [0.13872603]],
      [[-0.333469],
       [0.282458]],
      [[-0.6408328],
       [-0.602246]],
      [[-0.83071136],
       [0.48534045]],
      [[0.9454039],
       [0.9638786]],
      [[-0.5940925],
       [0.30677426]],
      [[0.22317827],
       [0.38947615]],
      [[-0.4451818],
       [0.033504006]],
      [[0.7700085],
       [0.53777045]],
      [[-0.060617406],
       [-0.32187316]],
      [[0.15134601],
       [-0.943724]],
      [[0.112116545],
       [-0.93520975]],
      [[0.074285656],
       [0.8776407]],
      [[0.45189378],
       [0.9604582]],
      [[-0.5033291],
       [-0.60353374]],
      [[0.9350586],
       [0.42702597]],
      [[0.2772209],
       [-0.43661955]],
      [[-0.90846556],
       [0.9026323]],
      [[0.8673815],
       [-0.5275803]],
      [[-0.65356773],
       [0.7323498]],
      [[0.043772418],
       [0.093481384]],
      [[0.17472088],
       [0.72825736]],
      [[-0.37236154],
       [0.17514645]],
      [[0.14499167],
       [-0.3273525]],
      [[0.4597822],
       [-0.07659158]],
      [[-0.9002844],
       [0.7182095]],
      [[0.8873227],
       [-0.47493204]],
      [[-0.57104504],
       [-0.43458787]],
      [[0.2623052],
       [-0.15257241]],
      [[-0.20694599],
       [-0.7094363]],
      [[-0.090846166],
       [0.4124452]],
      [[-0.9837506],
       [0.20115839]],
      [[0.8452911],
       [0.7817951]],
      [[-0.86210227],
       [0.86186373]],
      [[0.059034135],
       [-0.70202506]],
      [[-0.7827595],
       [-0.86035573]],
      [[0.5706508],
       [-0.31912714]],
      [[-0.5416316],
       [-0.1190983]],
      [[-0.47518098],
       [0.07717708]],
      [[0.9467758],
       [0.96149415]],
      [[0.8820606],
       [-0.48947492]],
      [[-0.7228932],
       [-0.033596575]],
      [[-0.4015493],
       [0.3405592]],
      [[0.2040028],
       [0.7690346]],
      [[0.39231545],
       [-0.7195559]],
      [[0.12706624],
       [-0.21250388]],
      [[-0.53324],
       [0.74837416]]]], np.float32)
inputs = {"x": x, "dy": dy}

call = partial(interpolate, mode='bilinear', align_corners=False, size=[2, 1])
result = run_compiled(call, inputs, neighbours=False, convolved=False, device='', threads=2, channels_last=False, bfloat16=False)

assert (result.shape, result.dtype) == ((1, 64, 1, 2), x.dtype), f"expected (1, 64, 1, 2) {x.dtype}, seen {result.shape} {result.dtype}"
