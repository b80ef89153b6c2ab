# This script fails while the fault is there.
#
# opencv-cubic-remap-stops-reflecting: cv::remap with INTER_CUBIC clamps a position to between −m and 2m,
# where m is the axis's length and at least 16, and only then reflects it. So further out it repeats one
# value, where nearest and linear go on reflecting.
#
# Seen with opencv 5.1.0, on cpu.
#
#     pip install ml_dtypes==0.7.0 numpy==2.4.6 opencv-python-headless==5.1.0.95  # on Python 3.11

from __future__ import annotations

from collections.abc import Callable
from collections.abc import Sequence
from functools import partial
from typing import Any
import numpy as np


def start(device: str) -> tuple[str, str]:
    import cv2

    if device.lower() not in ("", "cpu"):
        raise NotImplementedError("it runs on the CPU only")
    return cv2.__version__, "cpu"


def to_channels_first(array: np.ndarray) -> np.ndarray:
    return array.transpose(0, -1, *range(1, array.ndim - 1))


def to_channels_last(array: np.ndarray) -> np.ndarray:
    return array.transpose(0, *range(2, array.ndim), 1)


def further_inputs(inputs: dict[str, Any]) -> dict[str, Any]:
    return {name: array for name, array in inputs.items() if name not in ("x", "dy")}


def run(call: Callable[..., Any], inputs: dict[str, np.ndarray], bfloat16: bool, transposed: bool) -> np.ndarray:
    x = inputs["x"]
    images = np.ascontiguousarray(to_channels_last(x)) if transposed else x
    if bfloat16:
        import ml_dtypes

        images = images.astype(ml_dtypes.bfloat16)

    result = np.stack([np.atleast_3d(image) for image in call(images, **further_inputs(inputs))])
    if transposed:
        result = to_channels_first(result)
    # OpenCV hands a bfloat16 result to Python in float32.
    return result.astype(x.dtype) if bfloat16 else result


def pixel_positions(grid: Any, extents: Sequence[int], aligned: bool) -> list[Any]:
    """An array for each axis of the input, in that order. It takes the arrays of any framework."""
    positions = []
    for axis, n in enumerate(extents):
        pixels_per_unit = (n - 1) / 2 if aligned else n / 2
        positions.append(grid[..., -1 - axis] * pixels_per_unit + (n - 1) / 2)
    return positions


def remap(
    images: np.ndarray, grid: np.ndarray, aligned: bool, position_type: str, interpolation: str, border: str
) -> list[Any]:
    import cv2

    rows, columns = pixel_positions(grid.astype(position_type), images.shape[1:3], aligned)
    options = {"interpolation": getattr(cv2, interpolation), "borderMode": getattr(cv2, border)}
    return [cv2.remap(image, columns[number], rows[number], **options) for number, image in enumerate(images)]


print(*start(device=''), flush=True)

x = np.array([[[[0.27392337],
       [-0.46042657],
       [-0.918053],
       [-0.96694475],
       [0.6265405],
       [0.82551116],
       [0.21327156]],
      [[0.4589931],
       [0.08724998],
       [0.87014484],
       [0.63170713],
       [-0.994523],
       [0.7148085],
       [-0.93282884]],
      [[0.4593109],
       [-0.64868873],
       [0.7263578],
       [0.082922444],
       [-0.4005762],
       [-0.15462556],
       [-0.9433607]],
      [[-0.75143343],
       [0.34124884],
       [0.29437903],
       [0.23077023],
       [-0.23264489],
       [0.9944199],
       [0.9616707]],
      [[0.37108397],
       [0.30091855],
       [0.37689346],
       [-0.22215715],
       [-0.729807],
       [0.44297668],
       [0.050708644]]]], np.float32)
grid = np.array([[[[-0.2357278, 0.09549812],
       [1.8232057, -6.388196],
       [-6.9242635, 0.2241335],
       [-6.8698497, 0.27368718],
       [-0.36854562, -4.295167],
       [-0.15871389, -0.668433],
       [0.5139192, 3.1176052],
       [0.93864954, 6.7373443],
       [6.404866, -2.1505172]],
      [[-2.6491566, -4.578643],
       [5.50803, 0.748817],
       [-0.98687446, 0.59091336],
       [-0.88905746, -5.847836],
       [-3.023492, -7.9408197],
       [3.698137, 8.322578],
       [-5.7795787, 0.63995004],
       [7.465061, -0.18809862],
       [1.984857, -7.940161]],
      [[-0.5288852, -4.031382],
       [-3.4947248, -7.183775],
       [-0.063698515, -5.4567785],
       [-3.2889888, -1.212407],
       [0.16969572, -2.0074308],
       [0.4854038, 0.5675849],
       [0.12517671, 0.62010336],
       [0.77396566, 1.2883998],
       [-3.1202605, -0.03891253]],
      [[-2.8264952, 0.10474566],
       [-6.93404, -6.7942796],
       [-0.2180761, 0.7638717],
       [0.38253474, 0.24096766],
       [-0.62622267, -0.13520204],
       [-7.6062646, -2.2348356],
       [0.32687426, -0.26459235],
       [0.5159471, 3.9597716],
       [-0.65804374, -4.2749257]],
      [[6.411041, -0.5899775],
       [0.82225144, -8.846002],
       [-0.36305028, 8.8084955],
       [3.8237784, -0.89979804],
       [1.05175, -0.060845632],
       [-7.8908987, -0.437475],
       [0.33222526, -0.3521808],
       [-0.7780701, -0.5544112],
       [0.11195352, -0.73974544]],
      [[-4.6381526, -0.120569386],
       [0.69854087, -6.996658],
       [-7.6188555, 0.2604374],
       [-2.8145354, -0.07051359],
       [-0.94449455, -0.81388265],
       [0.23115456, -8.384212],
       [-6.1583166, 3.6816192],
       [-0.87767166, -2.9780514],
       [3.187505, -0.90420413]]]], np.float32)
inputs = {"x": x, "grid": grid}

call = partial(remap, aligned=False, position_type='float32', interpolation='INTER_CUBIC', border='BORDER_REFLECT')
result = run(call, inputs, bfloat16=False, transposed=False)

seen = result.astype(np.float64)
expected = np.array([[[[0.6410021281365453],
       [-0.1923476370508272],
       [0.19767044490233787],
       [0.49297207600566134],
       [0.760313474005096],
       [-0.4479897090211764],
       [0.9316522095101918],
       [-0.056968162685858054],
       [0.19850331864737014]],
      [[0.6625255368554748],
       [0.22670472289476618],
       [-0.4778675138012304],
       [0.6827562475259086],
       [-0.8048927292822727],
       [0.3542300708166623],
       [0.24946890309222583],
       [-0.274577740572325],
       [0.025777084815888286]],
      [[-0.5556928710089674],
       [0.20925535441691287],
       [0.24611323006869532],
       [0.535496651388476],
       [-0.2782672677765623],
       [0.5122203982522322],
       [-0.3542335612059976],
       [0.4199377485016501],
       [-1.1127681653643646]],
      [[-0.4079180713576852],
       [0.003629226608640828],
       [0.2722093445256995],
       [0.009609586480884835],
       [-0.440959125733313],
       [0.036154390697733435],
       [-0.9364384118678426],
       [-0.13512913410230853],
       [-0.06016237513658461]],
      [[-0.046345774083216495],
       [0.35589364167142296],
       [0.420909732395661],
       [-1.3854625958736464],
       [-1.2743112612597043],
       [-0.12624905564013378],
       [-0.9389578940406866],
       [0.2708751698734142],
       [-0.3491647886975494]],
      [[-0.43568542606237487],
       [0.25777612333015165],
       [0.027638398221555505],
       [-1.0009882853116625],
       [0.3876282081429177],
       [-0.9056455469809606],
       [-0.47714764494239],
       [0.5933044694590631],
       [0.15191074723213444]]]])
allowed = np.array([[[[2.045e-05],
       [2.243e-05],
       [3.707e-05],
       [3.48e-05],
       [2.786e-05],
       [3.78e-05],
       [3.096e-05],
       [3.327e-05],
       [3.317e-05]],
      [[3.577e-05],
       [3.172e-05],
       [2.491e-05],
       [2.164e-05],
       [4.703e-05],
       [2.057e-05],
       [1.862e-05],
       [3.209e-05],
       [1.636e-05]],
      [[2.098e-05],
       [3.045e-05],
       [4.404e-05],
       [2.725e-05],
       [1.808e-05],
       [2.763e-05],
       [2.081e-05],
       [2.43e-05],
       [3.017e-05]],
      [[3.399e-05],
       [2.179e-05],
       [1.633e-05],
       [2.698e-05],
       [2.381e-05],
       [3.633e-05],
       [2.918e-05],
       [2.191e-05],
       [2.608e-05]],
      [[3.354e-05],
       [2.73e-05],
       [1.267e-05],
       [3.839e-05],
       [3.097e-05],
       [5.381e-05],
       [3.003e-05],
       [2.092e-05],
       [3.426e-05]],
      [[2.909e-05],
       [2.388e-05],
       [3.553e-05],
       [3.458e-05],
       [1.451e-05],
       [3.115e-05],
       [4.828e-05],
       [1.87e-05],
       [2.09e-05]]]])  # for rounding
print("seen", seen, "expected", expected, sep="\n")
same = (seen == expected) | (np.isnan(seen) & np.isnan(expected)) | np.isinf(allowed)
assert (same | (np.abs(seen - expected) <= allowed)).all(), "the result is wrong"
