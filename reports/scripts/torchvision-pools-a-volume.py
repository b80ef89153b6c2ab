# This script fails while the fault is there.
#
# torchvision-pools-a-volume: roi_align does not check that its input has four axes. Given five, it reads the
# start of the tensor as a batch of images whose shape is the first four sizes.
#
# Seen with torchvision 0.28.0, on cpu, on torch 2.13.0.
#
#     conda create -n finding -c conda-forge python=3.11 'torchvision ==0.28.0 cpu*' 'pytorch ==2.13.0 cpu_generic*' pip
#     conda activate finding
#     pip install ml_dtypes==0.7.0

from __future__ import annotations

from collections.abc import Callable
from contextlib import ExitStack
from contextlib import nullcontext
from functools import partial
from typing import Any
import base64
import numpy as np
import zlib


def start(device: str) -> tuple[str, str]:
    import torch
    import torchvision.transforms.v2

    if device.lower() not in ("", "cpu"):
        raise NotImplementedError("it is run on the CPU only")
    return torchvision.__version__, f"cpu, on torch {torch.__version__}"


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


def roi_align(t: Any, rois: Any, batch_indices: Any, **arguments: Any) -> Any:
    import torch
    import torchvision.ops

    boxes = torch.cat([batch_indices[:, None].to(rois.dtype), rois], 1)
    return torchvision.ops.roi_align(t, boxes, **arguments)


print(*start(device=''), flush=True)

x = np.frombuffer(zlib.decompress(base64.b64decode(
    "eJwFwQ041HccAHAWRt5vIhLyGrXzWnL5f79eiqe3iUuKnJDnilDRuUpSKJVW6W1Zq6X0tnkPN+5+X+l1W+UlPS5q1FqKWkjI6uzz"
    "KccC0Fb0szzNJKrcn0Ef19lg9QohPo2PBAf1frCqqOJabojwcN0MNDydRZVf5mL3gxS679IPGUaOdHLIB+HRVU449QFzWWnFTLM3"
    "02C0H82SlcET2UnQDtkIEkEKW1aYhfpuEpSpFDBhXAT8sUZw2RnPitsF1PHgBfxVHcINhzSxFt5r+YfEYBwWiNDu7FE2P4sH3eJa"
    "ttbGH4rGS9jTkWg2uS0Y1ap06eCiTBj8bwWFL3fBQyoeijZr0sEmP4yZFEf/tlxmhQae9GH9n4rWOjNc8EaHMqITSLg9kGWvsaDW"
    "/FD6Ls8eimwfsmTrCpj+xJwurYnDwzYH2N7Pi+idVy6oXY9EU+9hhWnjeizKivxNPsOcST0ksHjnThzqSsCayxcUOh8n4UTvlQYD"
    "m03c7jAe9t3jM4nlAHTMUcK7udF4yGkhDezpg5COSNQ6noqJUinpuArQI0aC6WaJ6PXYk8SfN2NxSTC6GjigaMBOkaSlQ2ZHLHBI"
    "uQoLdrxn5dvOcV9l9imWla1BfkASaR97B3m+iTB1+2Zy3NED75szyImngaM6rb4F1VGY6iIiuxt8bO6MJq/kc+wAGbCKcynY+krF"
    "eb4dYVMCNWhLXRAqI/VIJPCjNlKyxbFuoP79M25DoRUW14xylleUTBzvwRp7bPHNgd0g0EvCzvo8NmtXBxce5QcCoQdm5c6hPRnI"
    "7F+Fot2HDdTk44C2S75lxk9nom/vdopwP8AeKiJoIugMWBzvZVq5zTDoE4/txkg+twTYdyiWTvHT2dk2Q7auolbePZSGCU76+E/9"
    "Tfa6vJ+97PPBKkEgRiSW+w5uOseaE3bi0m1ytjfNlnzOBGBynzV69v8C7jWJGDi6Gru8VNBVOg8/b1Wn/DJvqrIvg5FbXTBZ6kK8"
    "V+FMVz8MY3b9x51IsQGtHy3pzOxwznUcua8zwsj9hgS7vHkwXpdJpT/oInSn4139eRBbImNfVNbUdq0CXlhYUruFNdyJCwVZ00bU"
    "U4uixrF4WeXwJ9gf4EALuQTmfD+Gli/rBVMjITl3rmRrAFHcF6dwDRTiYkdtXFWyArVvA42ER5KnKoqknb54cdF+SC3taZi8YDbx"
    "eyvh0up69nKgA9LiihUNt9N9jUNM8FrOcrJbOgM0NaaRxa3paEW18qC529E/3JaURsl439gCT+aYK/bvs8EtxWFgoDwLwc1C7Dku"
    "omM5s3Cq7hY2+2IVMxnMRK8xQ9RSvZWrb7Vi0iX+qHZISPVJj+EbPRNc6GaO0vEaZvbcDBvP65HDRAEbNXJmuT9d5bIjgsipENgp"
    "5S4ahHEwcfbCoWfzyLu0BX4W26NXlQRDNd3QMGUaazq9FaeUbcFtnwbm0011zH8hRG9xoMI9QIBfxA8hT/MRk+nooOtNI9j3IYQG"
    "0kTsLERSNheoeLSaxw66WjKOuUEl358+mopQliGHX+84YL7zEqy+4AK565NI/YgSkqP14dnfjlhdn8Plx9qgrTQLnbVPs+epM6no"
    "STS7fVgdp/SPKc6rzYHuP4DeFvSCicdztlZsRSfafbC7bxI4jn2Rn/dYivwRIdU+vQcbHCpYpZsjJamqQCwtYL+7lrEG53g8+tGc"
    "tNLv+h68nkYaUbNJErIA/weiUHQl"
)), np.float32).reshape((1, 2, 4, 6, 7)).copy()
rois = np.array([[0.04456582, 0.25278527, 6.4931726, 5.6246505],
     [2.1422625, 0.44604746, 5.57948, 3.3719833],
     [0.42432052, 0.45830107, 3.744774, 5.056506],
     [0.42230445, 0.4698764, 3.8537865, 5.2229366],
     [2.3561602, 0.98238283, 4.442633, 3.2239304],
     [0.23196788, 1.796127, 6.7503524, 5.7324533]], np.float32)
batch_indices = np.array([0, 0, 0, 0, 0, 0], np.int64)
inputs = {"x": x, "rois": rois, "batch_indices": batch_indices}

try:
    call = partial(roi_align, output_size=[2, 2], spatial_scale=1.0, sampling_ratio=2, aligned=True)
    result = run_on_tensors(call, inputs, device='', threads=2, channels_last=False, bfloat16=False)
except (ImportError, AttributeError, NameError):
    raise  # no refusal, but a fault of this script or of its environment
except Exception as error:
    print("refused:", error)
else:
    print("returned:", repr(result))
    raise SystemExit("an illegal call was accepted")

# A refusal counts only if the nearest legal call runs.
x = np.array([[[[0.27392337, -0.46042657, -0.918053, -0.96694475, 0.6265405, 0.82551116],
       [0.21327156, 0.4589931, 0.08724998, 0.87014484, 0.63170713, -0.994523],
       [0.7148085, -0.93282884, 0.4593109, -0.64868873, 0.7263578, 0.082922444],
       [-0.4005762, -0.15462556, -0.9433607, -0.75143343, 0.34124884, 0.29437903]],
      [[0.23077023, -0.23264489, 0.9944199, 0.9616707, 0.37108397, 0.30091855],
       [0.37689346, -0.22215715, -0.729807, 0.44297668, 0.050708644, -0.37951624],
       [-0.028329283, 0.77897567, 0.86808705, -0.2844096, 0.14305966, -0.35626122],
       [0.18860006, -0.32417756, -0.216762, 0.7805487, -0.5456848, 0.2463743]]]], np.float32)
rois = np.array([[0.038199272, 0.16852352, 5.5655766, 3.7497668],
     [1.836225, 0.29736495, 4.7824116, 2.2479887],
     [0.3637033, 0.30553403, 3.2098064, 3.3710039],
     [0.36197525, 0.31325093, 3.3032455, 3.481958],
     [2.0195658, 0.6549219, 3.8079715, 2.149287],
     [0.19882962, 1.197418, 5.786016, 3.8216355]], np.float32)
batch_indices = np.array([0, 0, 0, 0, 0, 0], np.int64)
inputs = {"x": x, "rois": rois, "batch_indices": batch_indices}
call = partial(roi_align, output_size=[2, 2], spatial_scale=1.0, sampling_ratio=2, aligned=True)
result = run_on_tensors(call, inputs, device='', threads=2, channels_last=False, bfloat16=False)
