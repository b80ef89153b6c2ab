# This script fails while the fault is there.
#
# paddle-roi-gradient-widens-small-boxes: The gradient of roi_align widens a box to at least one pixel even
# with aligned=True, where the forward does not. So for a smaller box it is the gradient of another box.
#
# Seen with paddle 3.3.1, on cpu.
#
#     pip install numpy==2.4.6 paddlepaddle==3.3.1  # on Python 3.11

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any
import numpy as np


def start(device: str) -> tuple[str, str]:
    import paddle

    try:
        with paddle.device.device_guard(device):
            found = paddle.get_device()
            return paddle.__version__, paddle.device.cuda.get_device_name() if "gpu" in found else found
    except ValueError as error:
        raise NotImplementedError(str(error)) from None


def run(
    call: Callable[..., Any], inputs: dict[str, np.ndarray], device: str, bfloat16: bool, gradient_of: str = "x"
) -> Any:
    import paddle

    def load(array: np.ndarray) -> Any:
        if bfloat16 and array.dtype.kind not in "iub":
            return paddle.to_tensor(array.astype(np.float32)).astype("bfloat16")
        return paddle.to_tensor(array)

    with paddle.device.device_guard(device):
        tensors = {name: load(array) for name, array in inputs.items()}
        x, dy = tensors.pop("x"), tensors.pop("dy", None)
        if dy is None:
            result = call(x, **tensors)
        else:
            leaf = x if gradient_of == "x" else tensors[gradient_of]
            leaf.stop_gradient = False
            call(x, **tensors).backward(dy)
            result = leaf.grad
        if bfloat16 and result.dtype == paddle.bfloat16:
            return result.astype("float32").numpy().astype(inputs["x"].dtype)
        return result.numpy()


def roi_align(t: Any, rois: Any, batch_indices: Any, output_size: list[int], **arguments: Any) -> Any:
    import paddle

    boxes_num = paddle.bincount(batch_indices, minlength=t.shape[0]).astype("int32")
    return paddle.vision.ops.roi_align(t, rois, boxes_num, tuple(output_size), **arguments)


print(*start(device='cpu'), flush=True)

x = np.array([[[[0.27392337, -0.46042657, -0.918053, -0.96694475, 0.6265405, 0.82551116],
       [0.21327156, 0.4589931, 0.08724998, 0.87014484, 0.63170713, -0.994523],
       [0.7148085, -0.93282884, 0.4593109, -0.64868873, 0.7263578, 0.082922444],
       [-0.4005762, -0.15462556, -0.9433607, -0.75143343, 0.34124884, 0.29437903],
       [0.23077023, -0.23264489, 0.9944199, 0.9616707, 0.37108397, 0.30091855],
       [0.37689346, -0.22215715, -0.729807, 0.44297668, 0.050708644, -0.37951624]]]], np.float32)
dy = np.array([[[[0.7794776, 0.1142761],
       [0.6018162, 0.91302764]]],
    
     [[[-0.8827697, -0.5271986],
       [0.5756244, -0.9993835]]],
    
     [[[0.45144615, 0.23753332],
       [-0.99189687, -0.7833892]]],
    
     [[[-0.7389906, 0.52340454],
       [0.9175433, -0.74488354]]],
    
     [[[0.15950824, -0.37064314],
       [-0.93314224, -0.33090356]]],
    
     [[[-0.47283182, 0.40446487],
       [-0.1321439, -0.6750683]]]], np.float32)
rois = np.array([[4.9349575, 1.2490734, 5.3465595, 1.7848852],
     [2.285832, 0.44604746, 2.7194107, 3.3719833],
     [0.3637033, 1.1892551, 3.2098064, 1.7733052],
     [0.36197525, 0.4698764, 3.3032455, 5.2229366],
     [4.646323, 3.6382778, 4.8289185, 4.10639],
     [3.3858483, 1.796127, 3.8263307, 5.7324533]], np.float32)
batch_indices = np.array([0, 0, 0, 0, 0, 0], np.int64)
inputs = {"x": x, "dy": dy, "rois": rois, "batch_indices": batch_indices}

call = partial(roi_align, output_size=[2, 2], spatial_scale=1.0, sampling_ratio=2, aligned=True)
result = run(call, inputs, device='cpu', bfloat16=False)

seen = result.astype(np.float64)
expected = np.array([[[[-0.033285502249410036, -0.06148002745429888, -0.3355489397255833, 0.01163734136938939,
        0.04556393146148522, 0.05898171741228871],
       [-0.3283098043807679, -0.5674462297840788, -1.0198012863899022, -0.10299869461296336,
        0.7868113914262578, 1.2965862514073485],
       [-0.15458380621411197, -0.1774017342957771, -0.22509384125938234, -0.11715807471963442,
        0.11559573707858041, 0.15133564839925157],
       [0.17376518457472986, 0.22064164503841288, -0.32196701975379627, -0.2341646385501077,
        -0.5970636149272479, -0.19472242026431144],
       [0.16095399376145716, 0.19009919218613955, -0.20715880733674222, -0.40286240309447147,
        -0.5958119503810841, -0.15252054313709124],
       [0.02379663951255935, 0.028105683135683544, -0.031780081152719894, -0.2525554038606722,
        -0.05528222312221176, 0.0]]]])
allowed = np.array([[[[1.029e-06, 2.066e-06, 2.936e-06, 5.883e-07, 5.299e-07, 6.353e-07],
       [4.63e-06, 8.695e-06, 1.095e-05, 3.578e-06, 5.541e-06, 6.347e-06],
       [2.132e-06, 4.251e-06, 8.704e-06, 4.932e-06, 1.623e-06, 1.326e-06],
       [1.331e-06, 2.35e-06, 3.51e-06, 3.737e-06, 5.576e-06, 2.391e-06],
       [1.269e-06, 2.01e-06, 1.371e-06, 3.072e-06, 4.957e-06, 1.879e-06],
       [6.045e-07, 1.041e-06, 7.615e-07, 1.649e-06, 5.748e-07, 7.711e-45]]]])  # for rounding
print("seen", seen, "expected", expected, sep="\n")
same = (seen == expected) | (np.isnan(seen) & np.isnan(expected)) | np.isinf(allowed)
assert (same | (np.abs(seen - expected) <= allowed)).all(), "the result is wrong"
