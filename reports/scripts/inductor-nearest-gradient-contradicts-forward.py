# This script fails while the fault is there.
#
# inductor-nearest-gradient-contradicts-forward: Under torch.compile, the forward of nearest grid_sample is
# the decomposition and the backward is the eager kernel, which rounds a position in another way. So at a
# location almost halfway between two pixels, the two can choose different ones.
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
import base64
import numpy as np
import zlib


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


def grid_sample(t: Any, grid: Any, **arguments: Any) -> Any:
    import torch

    return torch.nn.functional.grid_sample(t, grid, **arguments)


print(*start_inductor(device='', threads=2), flush=True)

x = np.frombuffer(zlib.decompress(base64.b64decode(
    "eJwNlok/E4wfx+dIqhVJpUiJSpLoFPKdWyWp1INU4+lQVMuTo0iTHB1PUXj6dSGKkFapVPKda+ScYcy52Waz2UZJl/Lbf/D9fF6f"
    "z/v7IfGGRV8TW0DvdplaVkQvJngUptHIMnReE6WzcVSOqZtmPHxIFIBG8vGD6SckQJNRz0R51IOHw8RzE3IvjJQ4NavtewNF7XwV"
    "m04pEOm7Wkc3CsBfu11o1KrA0s2cNW/6B8EgwYD/gSNDsYgX53ukF0parshmVQiw70180257EYx4zXh5zOY1RL7+enp6NgctOZct"
    "q+sq0cfqCU3VUo6eeZMrymaI8axWrPeUjnaguDkt0u9gAbnPYYR7pRHER+0aPGsasfTigYytLAWMXH6VpsKQg3Uq7QcbO4B7/xwf"
    "HFvB62YwfcriTrjD2O70+HQDhv52s0z1EyF1QV3Pe98eyKwOqIkafwr+n3fG/9naifSaB2O+qg/QXKUo4KBMDKYFl88erJHCyMQH"
    "36p1LMy0Lgyu2VkBusf7Ob8a2Mi0Kvkxw6QWrE+j5R5sQ4rLFkp3WT2yCGmuDj/FwNJfMwnhPCS0vdlrdaUZHgpK9WMyJDjduPPZ"
    "9G1COJ/rm9pyaAA0sODTqiIuahS89NqlJ4aK4fPdwaRhJOrmly762YY+W/VtWQGDSM9z8zE8+Q5vuZ3T+Tk+AIXdrDDTLTzcPeTJ"
    "KSoYRq9Zp45uO12LExupoze389EkxMl4oZUErZMy6p4mVwFZQbTdU6X0O+LLPZkaG8rU3G4b2/JxeiLtU+r2YbhT80M627kFyU7z"
    "3yfDENK3OhQ+SGCCmXCESN0nBeoqi9cDCWUY6dv3TlVPBgTq9U2tO1ehpf2XS5tMKlGT8Jm4k9EEquR00tPnChjLPkqK+TAM5Oxv"
    "ueNni3HwdNiSrBguEDq+siYNwpC7p6haRb0IDpbe0PfaNgDu+sOwiFON6romVTfU+qBH3N/+XqMbYsx+FfQ+kcIbi+I7ozliNB/V"
    "nnHQqxcYC8oEQ35SCK/Kp1E/y8B6i/vWmVoKvJVVM5fnIgJ/lynug/VyKP6yPlruKIPzI6aXnpwfRE/drOHrIIdkaodj8ZgYXibf"
    "aa/OEgBpSPfVjJgcHNMN3tu4hIdVRpulqrv5sGTE3d5QXwrr36pFnlH0ItW7S75B8QrIKc89qTs/onP8tNxPaVJgvp5T6RIkQ3Pb"
    "oKkBL5V9kVgUJLs1wl3B4mlOa+So/jr842GtHji4zLz19w85xnRUS50vKf3gWHHsje4C+fK762fCpeDcdUq6o1qKqoWHTpl0CqFw"
    "ik+b7wcprq8pvPFE1orMeQyb0Y5yVBW8JY63ysDL2t2wqwdhfaLhsYTePmRcl6cFJnHx8Il/N8vZYjBQ/fzF7xoPy75/e7l9qhhN"
    "9ht4/pzfje6ejY4riQygUt/Oob/4ALpiyrIdLD4wYbF18XgZjDW6xKjN7Uaa+fX+EA8G6pzP0NLzF0DD0+OLD1gxwS/spFVigAyq"
    "zhWt2/+WidSpZn5CxXugOtg+PDGjFiwfO2w4tm0QvK5Xlt+kDeISDwvXEXkNjuQ7xlXZSUC3No582F6GhT+EW6xzBeDesMH98NNq"
    "5Gq+Nb+kr9RdVnJN5K9AU0koz8y1Bbk/I0vefZPgd0Oj7v6kVqCLSh3jPvdgbd6PGuoIB2zu5i2wPzYMd9/tiLcZEGHIAUftRB8R"
    "jAmPuHy0Gkb6ZLyCFd+EejkpZXt+liMpI/oCkZ2OnmEZrP0xcmjaa547nMMD2vc/uf4RnUiYd+nXRFgvWmeTE/y3iIDdZ7pu3zEx"
    "UGlenG2yNLifUzTHUN6KMWjCfFeoAFJJVujKmx24W/yrlOIpwNqg2TqJe8RQ+Nfs+zt+82GCaHz86IV2SC4xMnqyTwYsyPET20vB"
    "emlUwD1GP/hsCjrwYa4ItG1IFLTgYujkfkLL10H0OfWvZXpVOzTM1WA8jOyGqvBrtio7hUhh7bKsKK3DeavfHc1ykACzaAVPehoh"
    "Sfw6mTWzCkqdkt+Sb/ORJFty7fbjfMgcVFG4TOaCd0AIn+spwYcZAWbLO+UQZD7t+C/XCogJzF47ma7Apk+PHs39hwc6YYp60T05"
    "JJ1J5Jao1IAd+fLsQt0O9Bd6ZPdP8tF7j8UOv7lsSBItdPSP4yO5Ie9fP34lMLOlZT7mdZD/v8ipf92RgcmRn7EqZCkSCP99nX+R"
    "iJnT3Wan2/dDdEuw+a48AWoLdj3My23A8ItVpvE/pMhk+E3JH+qBmFyLRtVACdYmFs126a7DiiL7iHqRCJYcnKPwOFCISYeftB4J"
    "kkBkjqbtJ3UeWGyK+pyfKoFB5yJiVqcIp09ymsu2SdGsaJMX46IUt11snL7zngh6Fuyjrl/ZAoR7Edxnc6PxCeW3VWySEN13ZRUL"
    "7dhg7sGqX7+9A3X9Z10y+NMF9PAvwZ4exUgwGwp+e+cGuH+XGg9cGYCQe6NuYdoSJJycFXJ5ZRVMLFAUUMl83D1NsSGuhA9U8gEa"
    "vyMdvUOz6mpdFaBR2a+bt02ACQe1NfUfyWC8siJxs6OSL+NBn0Its3GWz9fVo9oCoGVTPDy96+A7PaBBpbsVxnQWs8TnJGBHnap5"
    "nyVFlprxgVCKEGiBkvFAhybU5JdR4r3Z+J4aEr70oQJubP0vVGOSB6Q52s30jAfIzPyzMLOpEplCAuH0SjEkfC3XzDwjQdPXQaSI"
    "Z11gSJpz5FLsAFDTL9zSXK68Z38uYSeykcJcPrR0YgBoTiw161QerneqzxRkKHto4tlluLQaKRXs87R1r+Gy1G/mSJ0YMzfO4Tiz"
    "atCy+ixT55cCC3PfLupz64fUcda1pfGDcHnzPzvK9EV4WWut4sncLjAzb/325boAlu9zCHdly8FcPc4on6Dkhd7kQPnJSpzV1Ops"
    "/UrJ76Hjzyv2yoEw23n1msUx4Lossy3CmgvytCUTXtESoFNsRYMheVhVpzXP1V0EE6kpzycbOEByv/aIRu5Cg76UiY1GPLAm/yc9"
    "olcBxBM1QsqfIdTUe0+MaarHhe7V1a1uUqTGWmrQjuUh133ipM32Cgwa9j08Gl+JQeBZWDOfARaby3XYy8Rot+tWYV+FFHpGHmt9"
    "u9EBMRf2hbaXCMAvXPjH8sgQmK7PDgn3rgbyhyU3tE8q91XoTW2CTjdwP2TnPysoB+Z5t6KoHgGQH/8XvC+CBjmuXuOWyt018XeW"
    "o3qzAnLm9yycYtSK51OI8ydmCrHzf8+2rvtQj6TzRWnfrbhA3xVSGLgIMfLKgzW6mQx4nzaraz9HhCMlpjEPRnvAbvVgvOPyHrQ5"
    "pKIy3KDsKfdi1i0bEXA/r2Duv0AH+u+gj+qYgd5TVyzyThiCzCPqL6tjlHkYSq9L1+cA5b7Q+Jk6G9sSF66ZxxDgd/eLfo2H2GAi"
    "CeQRb7Zg5LTVFj+q2zGwThSy6cgweN03NX9pz0c6bH1Jld8BySmDfSnhcrRjs2+SrwlR3SvovfyKGBYGEJdrxg0AKXh2+tUFHyFw"
    "Z3vb7koeMlcm752f8hEGQMj4ba3AHLuUOWSnbjCYvz4muqwbItV+/XP3BQt8ej+ueEFtAMkn834bdyleqvAJG7DhIuWrYSpleiWQ"
    "mv+Ouj2vHgke4j+eF5S7MGGkM8dQCp55UY+pLoMYWbN/e97UGijU4Ny7vYgDphMux/sdRUgjnsjtnehAUmTa6rXZ3WBysMutvGAI"
    "DJ539zEc2pDRZ3562WsuZjZ8jdpyRwAjr7bXhpRXA/dQdMj6H7k4cf4679zGfqy9atWQ7CtFdtr80d4uOSalrP4zHFkF6Q1/n+BU"
    "8fFqc2a/0Wk5sHXK2+YvHsIR/5iYlsQS9KpM2nf7m5JvlDpisxEPo9l1TjYd/dAz/bVEclipe6XWu0xhDwhuFOY5vZJgsmVXxQ4O"
    "C8lLU+ct3pkD4ndm645VVKAfaer/4o/KsHNtQd/MND6aRtx56h41DFSfTSvC7gjxs+HdWI2kQZgeTzcXPhBAZLi1oXlbPTJnSBbT"
    "VV5gH294TmipAGrdU8vfL+mAq3HG4dHJQgg8K/s7PJoLZ0+dDE+L6gTqFs6o2SkJkB7xoT9PmePgzbl2VwVIITKMmdX94GmsZsH8"
    "R4J0unH/3F8VyCwlCiJO1aHlyik3nmnxUe/z3OXZGsPg8ZPasFoxhG9oGw+8f65A2l9J44n5bPT7zkvyD1KAIEPXO9KwD4uFHW56"
    "ZkIY8M2sKZYK0PTniJfAgAH5r17opyr/aCE0PSl+0w0242/ic+hKTpy4orJsXiWoNpx4MSaXwxjv/pvVt4RwtKblcUsTD36a1DxX"
    "7xWDZeKq+jdtTEiSyuIeB7KQahYYojNeCPM6CdHqsTy8v6HlpHslD4iKf7ROLxKi5qZN+faVlUAWqlj5BLyE4tg42yECG5jaqb+a"
    "C7hgVrAtLPW7koPh26lGE83AtG8tm9BgID3Td4WnXSNQrQ5ti27rhGS3Xed+86rh7ONBlY3NvUDvWe5Ejc0B+h72rd+qr9D07ouj"
    "ptu70TVtwDZ1Lw+9r5Oa8yY7gZ4kaJk9kwOqHWNDGy/w0Vr2V3LaWiU3k9WanMXtQFq1OsXw23MISnYxaWkXAj1WvcX83j0kHedR"
    "xFl56D2ydEfvSB+OZQXv4aoM4v8B1AaJUg=="
)), np.float64).reshape((1, 1, 18, 25)).copy()
dy = np.array([[[[0.7794775825562685, 0.11427610041245262, 0.6018161737839443, 0.9130276349506772,
        -0.8827696797012912, -0.5271986094008383, 0.5756243957443292, -0.999383519285697,
        0.45144614672230143],
       [0.2375333225154712, -0.9918968526203247, -0.7833892158415454, -0.7389905764477038,
        0.5234045601568831, 0.9175433176617727, -0.7448835470354394, 0.15950824807548858,
        -0.37064314880023086],
       [-0.9331422506925269, -0.33090356148983524, -0.47283182072052354, 0.40446487731608216,
        -0.13214389818024852, -0.6750683254241412, 0.6637537070736101, -0.14526601246991278,
        -0.537094159684226],
       [-0.48999421839046886, -0.3077755996057354, 0.22014428153227894, 0.2815848672197434,
        -0.03745458305457161, 0.14535273258246906, 0.8253232835836846, -0.2489397635643582,
        -0.9840509512122388],
       [-0.23604855291292703, -0.11737633049903007, -0.8366582184479305, 0.8677935208836425,
        -0.28980853533915707, -0.9712505474182769, -0.5894668037755078, -0.42709675249719603,
        0.9368067475737936],
       [-0.6385588964500832, 0.7467680907218133, 0.17539956033997162, -0.13835997041197712,
        0.47566385554245016, 0.953957759495832, -0.589111542703314, 0.5581987484838622,
        0.11121615828872478],
       [-0.7889698697057204, 0.08933060147471528, -0.14088243630203556, 0.9691947266064609,
        -0.19239311899376532, 0.01807015042341753, -0.8626648793221092, 0.73124434574438,
        0.21379808984257176],
       [-0.11141586564727768, -0.16470154460901276, 0.5686515809780159, -0.821811049785051,
        0.48964645112601435, 0.6209609215008696, -0.7053801048380826, 0.5359161410554003,
        -0.8016921199478622],
       [0.5369512434130568, 0.8332030769024439, 0.1350095810546168, -0.44869878591601764,
        0.48744197768185504, 0.3900305126202872, 0.2427903221104437, -0.8256177262048374,
        -0.7146417160080003]]]], np.float64)
grid = np.array([[[[-1.0, -0.2222222222222222],
       [0.28, -0.8888888888888888],
       [-0.92, -0.4444444444444444],
       [-0.92, -0.3333333333333333],
       [-0.04, -0.5555555555555556],
       [-0.04, 1.0],
       [0.36, 0.4444444444444444],
       [-1.0, 1.0],
       [0.84, -0.3333333333333333]],
      [[-0.36, -0.6666666666666666],
       [0.76, 0.1111111111111111],
       [-0.6, -1.2222222222222223],
       [-1.0, -0.7777777777777778],
       [-0.44, -1.1111111111111112],
       [0.52, 1.2222222222222223],
       [-0.76, 0.3333333333333333],
       [1.0, -0.2222222222222222],
       [0.28, -1.1111111111111112]],
      [[0.12, -0.5555555555555556],
       [-0.44, -1.0],
       [0.2, -0.7777777777777778],
       [-0.44, -0.2222222222222222],
       [0.04, -0.3333333333333333],
       [-1.08, 0.6666666666666666],
       [-0.6, -0.2222222222222222],
       [0.6, 0.2222222222222222],
       [-0.44, -0.1111111111111111]],
      [[-0.36, 0.0],
       [-0.92, -1.0],
       [0.68, 1.1111111111111112],
       [-0.12, -0.2222222222222222],
       [-0.04, -1.0],
       [-1.0, -0.3333333333333333],
       [0.68, -1.1111111111111112],
       [-0.2, 0.5555555555555556],
       [0.68, -0.5555555555555556]],
      [[0.84, 1.2222222222222223],
       [0.12, -1.2222222222222223],
       [0.44, 1.2222222222222223],
       [0.52, -0.1111111111111111],
       [0.12, -0.7777777777777778],
       [-1.08, -0.7777777777777778],
       [0.76, -0.4444444444444444],
       [-0.12, -0.1111111111111111],
       [0.36, -1.2222222222222223]],
      [[-0.6, 0.8888888888888888],
       [0.36, -1.0],
       [-1.0, -1.1111111111111112],
       [-0.36, 0.4444444444444444],
       [-0.12, -1.2222222222222223],
       [0.28, -1.2222222222222223],
       [-0.84, 0.5555555555555556],
       [-0.44, -0.4444444444444444],
       [0.44, -1.1111111111111112]],
      [[0.2, -0.2222222222222222],
       [-0.2, 0.1111111111111111],
       [0.68, 0.0],
       [-0.44, -0.1111111111111111],
       [-0.2, -1.0],
       [0.68, 1.1111111111111112],
       [-0.6, -0.4444444444444444],
       [-0.68, 0.4444444444444444],
       [-0.44, 0.2222222222222222]],
      [[-0.36, -0.2222222222222222],
       [0.84, 0.7777777777777778],
       [-0.6, -1.1111111111111112],
       [-0.6, -0.2222222222222222],
       [-0.04, -0.6666666666666666],
       [0.6, -1.0],
       [-0.68, -0.8888888888888888],
       [0.76, 1.2222222222222223],
       [-0.6, 0.8888888888888888]],
      [[-0.12, -0.5555555555555556],
       [-0.44, 1.0],
       [0.28, 0.1111111111111111],
       [0.44, -0.1111111111111111],
       [-0.6, 0.3333333333333333],
       [-0.84, 1.1111111111111112],
       [-0.2, -0.5555555555555556],
       [-1.08, 0.4444444444444444],
       [1.08, 0.0]]]], np.float64)
inputs = {"x": x, "dy": dy, "grid": grid}

call = partial(grid_sample, mode='nearest', padding_mode='zeros', align_corners=False)
result = run_compiled(call, inputs, neighbours=True, convolved=False, device='', threads=2, channels_last=False, bfloat16=False)

seen = result.astype(np.float64)[[0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0], [4, 4, 12, 12, 0, 1], [20, 21, 4, 3, 4, 3]]  # the worst elements
expected = np.array([-0.9840509512122388, 0.0, 1.218686323426235, 0.0, -0.7053801048380826, 0.0])
allowed = np.array([9.838e-16, 4e-323, 1.489e-15, 4e-323, 7.052e-16, 4e-323])  # for rounding
print("seen", seen, "expected", expected, sep="\n")
same = (seen == expected) | (np.isnan(seen) & np.isnan(expected)) | np.isinf(allowed)
assert (same | (np.abs(seen - expected) <= allowed)).all(), "the result is wrong"
