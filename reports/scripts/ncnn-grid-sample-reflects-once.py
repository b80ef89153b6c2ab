# This script fails while the fault is there.
#
# ncnn-grid-sample-reflects-once: GridSample's reflection folds only once at each end, so a grid value above 3
# or below −5 reads the first pixel, as do the outer taps of bicubic on a very short axis. With align_corner
# the AVX code reads zeros there, so a point's result depends on its place in the row.
#
# Seen with ncnn 1.0.20261020, on cpu.
#
#     conda create -n finding -c conda-forge python=3.11 pip
#     conda activate finding
#     pip install ncnn==1.0.20261020 numpy==2.4.6 ml_dtypes==0.7.0

from __future__ import annotations

from collections.abc import Callable
from collections.abc import Sequence
from functools import partial
from typing import Any
import numpy as np


def start() -> tuple[str, str]:
    import ncnn

    return ncnn.__version__, "cpu"


PRECISION_OPTIONS = ('use_fp16_packed', 'use_fp16_storage', 'use_bf16_packed', 'use_bf16_storage', 'use_fp16_arithmetic')


def check_status(function: str, status: int) -> None:
    if status:
        raise RuntimeError(f"{function} returned {status}")


PARAM_MAGIC = 7767517


def one_layer_net(call: Callable[[], Any], vulkan: bool, precision: list[str], names: Sequence[str] = ("x",)) -> Any:
    import ncnn

    net = ncnn.Net()
    net.opt.num_threads = 1
    net.opt.use_vulkan_compute = vulkan
    for option in PRECISION_OPTIONS:
        setattr(net.opt, option, option in precision)

    layer_type, parameters = call()
    written = " ".join(f"{number}={value!r}" for number, value in parameters.items())
    layers = [f"Input {name} 0 1 {name}" for name in names]
    layers.append(f"{layer_type} layer {len(names)} 1 {' '.join(names)} y {written}")
    counts = f"{len(layers)} {len(layers)}"  # of layers and of blobs
    text = "\n".join([str(PARAM_MAGIC), counts, *layers, ""])
    check_status("load_param", net.load_param_mem(text))
    check_status("load_model", net.load_model(ncnn.DataReaderFromEmpty()))
    return net


def require_as_asked(net: Any, vulkan: bool, precision: list[str]) -> None:
    """Loading switches off, without a word, whatever the device or the layer lacks."""
    if vulkan and not (net.opt.use_vulkan_compute and net.layers()[-1].support_vulkan):
        raise NotImplementedError("the layer would fall back to the CPU")
    if precision and not any(getattr(net.opt, option) for option in precision):
        raise NotImplementedError("the device has no storage of this type")
    if "use_fp16_arithmetic" in precision and not net.opt.use_fp16_arithmetic:
        raise NotImplementedError("the device has no float16 arithmetic")


def to_channels_first(array: np.ndarray) -> np.ndarray:
    return array.transpose(0, -1, *range(1, array.ndim - 1))


def further_inputs(inputs: dict[str, Any]) -> dict[str, Any]:
    return {name: array for name, array in inputs.items() if name not in ("x", "dy")}


def negative_extents() -> object:
    """Stands for an output that has some. NumPy's error at such a shape must not pass for the runtime's refusal."""

    class TensorWithNegativeExtent:
        pass

    return TensorWithNegativeExtent()


def to_channels_last(array: np.ndarray) -> np.ndarray:
    return array.transpose(0, *range(2, array.ndim), 1)


def run(
    call: Callable[[], Any],
    inputs: dict[str, np.ndarray],
    vulkan: bool,
    precision: list[str],
    batched: bool,
    transposed: bool,
) -> Any:
    import ncnn

    x = to_channels_first(inputs["x"]) if transposed else inputs["x"]
    blobs = {"x": x, **further_inputs(inputs)}
    net = one_layer_net(call, vulkan, precision, list(blobs))
    require_as_asked(net, vulkan, precision)

    batch = {"batch_index": 0} if batched else {}
    with net.create_extractor() as extractor:
        for name, blob in blobs.items():
            dense = np.ascontiguousarray(blob, np.float32)
            # A clone has its channels aligned, as the kernels expect.
            check_status("input", extractor.input(name, ncnn.Mat(dense, **batch).clone()))
        status, result = extractor.extract("y")
    check_status("extract", status)
    if min(result.w, result.h, result.d, result.c) < 0:
        return negative_extents()
    y: np.ndarray = result.numpy(**batch).astype(inputs["x"].dtype)
    return to_channels_last(y) if transposed else y


def grid_sample(sample_type: int, padding_mode: int, align_corner: int) -> tuple[str, dict[int, int]]:
    return "GridSample", {0: sample_type, 1: padding_mode, 2: align_corner}


print(*start(), flush=True)

x = np.array([[[[0.27392337, -0.46042657, -0.918053, -0.96694475, 0.6265405, 0.82551116, 0.21327156],
       [0.4589931, 0.08724998, 0.87014484, 0.63170713, -0.994523, 0.7148085, -0.93282884],
       [0.4593109, -0.64868873, 0.7263578, 0.082922444, -0.4005762, -0.15462556, -0.9433607],
       [-0.75143343, 0.34124884, 0.29437903, 0.23077023, -0.23264489, 0.9944199, 0.9616707],
       [0.37108397, 0.30091855, 0.37689346, -0.22215715, -0.729807, 0.44297668, 0.050708644]]]], np.float32)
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

call = partial(grid_sample, sample_type=1, padding_mode=3, align_corner=1)
result = run(call, inputs, vulkan=False, precision=[], batched=True, transposed=False)

seen = result.astype(np.float64)
expected = np.array([[[[0.4878708214470053, -0.05045902401577601, 0.012812619743899578, 0.24579557692503062,
        0.7029117595305987, 0.1763033639947455, 0.5455040964261868, -0.17599785933370263,
        0.3930922337504619],
       [0.6549077840500255, 0.09106759060173289, -0.5126293182065322, 0.16501579675334113,
        -0.6685991948099151, 0.4222335045540462, 0.24516178764456611, 0.083531784613298,
        0.07876078119916485],
       [-0.049492623571807504, 0.06816814018294795, 0.5359482526702912, 0.6385197606661266,
        -0.16087130876759714, 0.25660749448405085, -0.056042502086699204, 0.7015309048680706,
        -0.6338639415595968],
       [-0.2161602553954128, 0.47386703601864644, 0.2182245977140725, -0.213548585488295,
        -0.3022784814695588, -0.1936358774079739, -0.6937971671345983, -0.24911909856741965,
        -0.21688377609182388],
       [0.41788117598630764, 0.35680207611168246, 0.3427110689170776, -0.6006395401619309,
        -0.8034012039198883, 0.07758142401583357, -0.8146466262761191, 0.16507875131664015,
        -0.1625087811408843],
       [-0.3658155003085727, 0.40938280126441606, -0.2045274835429436, -0.4356328407546305,
        0.24300698482161492, -0.4395988078090447, -0.14286621494154528, 0.3147920055083657,
        -0.06462236121520769]]]])
allowed = np.array([[[[2.264e-06, 3.209e-06, 8.373e-06, 7.449e-06, 4.46e-06, 4.898e-06, 5.504e-06, 1.064e-05,
        9.656e-06],
       [9.289e-06, 1.158e-05, 5.809e-06, 4.751e-06, 1.834e-05, 4.993e-06, 2.324e-06, 1.334e-05,
        3.382e-06],
       [6.672e-06, 1.137e-05, 1.043e-05, 7.493e-06, 1.929e-06, 5.099e-06, 2.431e-06, 3.03e-06,
        6.063e-06],
       [6.668e-06, 8.411e-06, 1.404e-06, 2.898e-06, 5.295e-06, 8.903e-06, 4.616e-06, 2.368e-06,
        6.971e-06],
       [8.954e-06, 8.351e-06, 1.009e-06, 5.42e-06, 4.104e-06, 1.692e-05, 5.303e-06, 2.439e-06,
        2.158e-06],
       [1.069e-05, 5.566e-06, 8.879e-06, 6.277e-06, 2.879e-06, 6.011e-06, 1.137e-05, 3.118e-06,
        5.032e-06]]]])  # for rounding
print("seen", seen, "expected", expected, sep="\n")
same = (seen == expected) | (np.isnan(seen) & np.isnan(expected)) | np.isinf(allowed)
assert (same | (np.abs(seen - expected) <= allowed)).all(), "the result is wrong"
