# This script fails while the fault is there.
#
# torch-decomposed-outside-reads-first-pixel: For a pixel beyond the image, the decomposition of grid_sample
# reads the image's first pixel and multiplies it by zero. So a NaN or an infinity in the first pixel reaches
# every output that touches the padding, where eager torch gives a number.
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
import base64
import numpy as np
import re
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


def grid_sample(t: Any, grid: Any, **arguments: Any) -> Any:
    import torch

    return torch.nn.functional.grid_sample(t, grid, **arguments)


print(*start_torch(device='', threads=2), flush=True)

x = np.frombuffer(zlib.decompress(base64.b64decode(
    "eJwd1Is/1vcbx3FWzPmUnHLmJoe4icR8r8shWqqfdFMod6G6Q2li3Co6iBBrpcOyynLosJUcIovv59K5bR102MhhSi1CReVQi37L"
    "f/B8vK7345KRadyqwPexTLk4qsxJoaFVplgdLML26HAQyPaBcUUV13RJjHsumKH64XSqHJuFnbfj6ZZtH6RoWNHBN+4ID05zIr3b"
    "zHaJMdPZlkCDEV5kV1cOj+oOgkLgOkj2iGcL96WjqjAZ68Z5+KRZCA6jjWCbFs2KH3pQ8+0u+Ls6kHsXeJk1afU0yPxneuchRotj"
    "e9lX6VrQKallK029ofBDGWsfjmBK9+eiTJUy7Z63BQb/DaaQRbaYP66F4gQ52n3ZC1dMiqJXTSfZPrWZ9HbtH/y9C7o454UipUSs"
    "JtEmX7ZtuQHdyw6i/2VaQqH5HbbepAKMHunTieVRuMc0l2V9nEcvXXaCzPlw1HF7x+s0rsXPpgYzfSZ1ToaAtDR807Yaa06W8IpD"
    "k/BT96l6NdNvuO2LtbD3pgNLNhyAZtcWeDkrAvOt/WhgRy8ENoej/P4NGCuVkqKjBzqvSMYk3Vh0+XMmST4mYHHZXHRUE6B4wIKP"
    "k1ck3e8N8E1LKOZtfs3OpRZxX2zp5ReWL0cHnzhSKHgJmZ6x8NlktfkxvL6bQtZak3FE8Z5nXvUy3GArJotLDni3NYJc1hexXFJj"
    "FUXxeO/5ODezf5hN9Z1MGy/4Y0u4Cok9vOg+tbCASCHIftfBxewzxuKaEc7wVAuTRDuzxsfm+CJ3O3ioxGHrxUxmt7WZC1nmBR4i"
    "Z0zf6Uo7UpBZPg9Ci7cxdNldMNFJs306enZvoqVOuewOv5Q++R8Bg/3dTH7nXRh0j8aHmkjuVz2wNz+SDjkksWP31dmqitqGzjeJ"
    "uNpaFf+5eIX1nOtjz3rdscrDF5fGnvMc/KaI3V2dhgtSG1hWojm5H/HB9b0mOLPvF3CqiUXfkTBscxmHtrOz8eO3spRd7kZVluUw"
    "fLVtopPW8xCmrLoYV2z9lzsQbwryPxrSEfsQzvEDcl+mLCanS8nY5qYFHy5sobM/KCN0JuEN1dkQWVbHxsZN6P7PFdBlYEgPDUzg"
    "elQQ1F1ehyoyy6hxNLqu8t17yPERkB+3mtncWkGLFnaDjoaIbFqXsOWAKOmN4h19RRhgpYChZcGocA3os2nm+DKStnpi6bwc2HD2"
    "cb3SHHty6K6EE2EX2bOBZkiMKubrryV5agZq488Zi8higRnITZ5GBleN0JhqG/xnbULvEHNq0ViPtzQN8GCGPp+zyxQ3Fi8GtZZj"
    "MPeuCB/vF1NBhh3qKW9k9qVVTHtwC7qMqqP8eH+D7LfGTDrfG2XyRXQx7s+JTn5CfZR+qGG6T3Sx8bgKCT7lsRENG7bz6Glu21J/"
    "st4H7FDLVhqED6Bt44JvOmaT29km+EliiS5VyRgkJ0T1+Gns8uFvcWr5Rkx9P/AVXZHF7C4Rukl8eScfDxyT3IFMuQesTlERHa9o"
    "wK63gTSQKGbHIJy2cb78gzAtttvRkHFMOGEa0hFjXUoDnLkuwGyb+VhdYgs718aR7PctsD5CFTqeWmH1xQwuO9IUzaXpaKNwmD3Z"
    "MJ0KH0Wwa3tkcWrfKH9cxhU6fwfqz+sGbecnbKXEmA48dMfO3klgNTrWcNx5AToMi6i2/SbECCpYpdCK4sarQCLNY785lrN6m2jc"
    "O6RP8kk3PD+bJi+zp+TAOeitp40ht3q4QwZqVJ/dz726kUqy01rh2dsOeJh3AHLkVkGzdzhpN8tSpkgPjpwPZdLezWg9FIpy9s7k"
    "w82Go/034V8dD3r5nNhe/Q5QEi9EN7ViZndajvovWeIaZQco+Q35u9XvWdatcBr4K5nW3rCAP6yMST01EWn064k9/diwlEnVFOn+"
    "r+Ow1LoA5Gd0g1FhCMX/fpC9l5pzHlN02AyXONpwypD8WqPx9BV7cvFyQZvXlhh5XMxk1bL5vU8F+Jfcr/Aswx6rn07CM+1XIDRB"
    "hB/8BfhPkCVtdxiH7cdEdK5Fl1GiiK1L0yN915UYnxpID9LSyCu4hj3z2YxX3g6wz6YTEdZk0S2E4+djsaymAyzlknF6pR6cSEnB"
    "+L32mJ+shoIef6wtywL7qQWsoELCWSqokK+BGkr7ptOQvjFcVirgAr6sgG1iOSy9OpdUnmyF525CltAVA10l16Ff3REqUl/BFyqW"
    "3EvdH3jfsFZWfEaJ/MduwJ61N+HCi2l0dn8CWvmcm9hTTrkDSh61N8xR9+N7s0bYJHUhaVa3wCJHIXZp1MJJURZz1J4Ga/6WhUOZ"
    "K1BDeQ07ctyOwsa8sE0/AOvnSShyhwEN5u+GjKdTsHB7OMj1GNGWq76kU+vruT/XDPe1a5Brdhjt0b7HCX43opJNEbTkhTI2pVhi"
    "ousidqLjPlvn8YztiPhuotPr59FcqMl+plOXB5Efq6Gn5hXXf28NY41psMvNEwQ7StiZzN/YjOh6bv2UNTC/Nwp+erOBSc/Lw61a"
    "KXZJprCfihyRLV9CfUZeGGgdhX2P3rKW26k06KTM5/73M0+mJqBZ0Xz0a4/Do78GgzB61HM8zBbFskdAhZchPlyMtWPD/PfqKhN/"
    "3MzEnPJHm9iZVXoQf3MWhY9ISWnVl6wG5DHgjxh4r3WexST9DUtqxxpK2VaUC1bFrK9tsGn2MFst70zN7/TplzolZqB6w9N2uSH1"
    "B6vjFyWeKIxpYJUmOz1T53rDtAtPIT3dhZZEP2ZO0A8xp5Sh6toClO77k7/qjey9+XWWk6NIaVGFE7ebscUdrdp6mTCzEsxKleF8"
    "bgZoJgWg/8h0Wjl/Jikc9KaP7aH00DWPmyewIyM/I1y1LokUJNtYaMYy3sVCkxbnF7CvX6lS0tpO1vJdOA4X2bBSimHx56LhjvYp"
    "yDEphdTCYMptsIahA4PAB+vixiBX2CXgaMwkhGKdathYTzi6BK3kP5se25Xx/wdjXEyH"
)), np.float32).reshape((2, 3, 9, 11)).copy()
grid = np.array([[[[-1.0479399, -0.24390551],
       [0.253223, -0.8872494],
       [-0.96170324, -0.43265325],
       [-0.9541458, -0.30794078],
       [-0.05118689, -0.59655094],
       [-0.045886915, 0.9258855],
       [0.37492198, 0.43300074],
       [-1.0666653, 0.93574226],
       [0.88956475, -0.29868296]],
      [[-0.3679384, -0.6359226],
       [0.76500416, 0.1572893],
       [-0.61579, -1.16174],
       [-1.0517462, -0.8121994],
       [-0.41992947, -1.1028917],
       [0.51363015, 1.1559137],
       [-0.80271924, 0.3765526],
       [1.036814, -0.19706334],
       [0.27567458, -1.1028003]],
      [[0.1408792, -0.5599142],
       [-0.48537844, -0.9977465],
       [0.18592134, -0.7578859],
       [-0.456804, -0.16838986],
       [0.02356885, -0.27880985],
       [-1.1487494, 0.6303165],
       [-0.6593181, -0.17249787],
       [0.6275066, 0.17894442],
       [-0.43336952, -0.08962661]],
      [[-0.39256877, 0.014548008],
       [-0.9630611, -0.94364995],
       [0.6875794, 1.0895251],
       [-0.10571074, -0.16516364],
       [-0.018436868, -1.0008874],
       [-1.0564256, -0.31039384],
       [0.7136821, -1.1097794],
       [-0.23562817, 0.5499683],
       [0.7435169, -0.5937397]],
      [[0.89042234, 1.1794873],
       [0.12629221, -1.2286114],
       [0.45541927, 1.2234021],
       [0.5310803, -0.065755725],
       [0.14607638, -0.7140938],
       [-1.0959581, -0.8141834],
       [0.811994, -0.40246284],
       [-0.13607536, -0.07700155],
       [0.36137146, -1.2290074]],
      [[-0.64418787, 0.8555066],
       [0.3526762, -0.97175807],
       [-1.0581744, -1.046285],
       [-0.3909077, 0.41999272],
       [-0.1342499, -1.2353034],
       [0.32765773, -1.1644738],
       [-0.85532176, 0.51133597],
       [-0.44629604, -0.41361824],
       [0.44270903, -1.0966249]],
      [[0.20094523, -0.23955087],
       [-0.23051436, 0.10989543],
       [0.7047458, -0.015716668],
       [-0.44253427, -0.1414854],
       [-0.23951322, -0.98194814],
       [0.6781783, 1.0574067],
       [-0.65799457, -0.48570013],
       [-0.6715731, 0.41515234],
       [-0.45880926, 0.22186998]],
      [[-0.40827775, -0.19779292],
       [0.8855898, 0.7542327],
       [-0.6339951, -1.0450633],
       [-0.60933286, -0.24840194],
       [-0.07178581, -0.66345936],
       [0.6617505, -0.94334716],
       [-0.71910244, -0.9233551],
       [0.7677832, 1.164024],
       [-0.6553878, 0.8364946]]],
    
     [[[-0.15768293, -0.5429248],
       [-0.47200036, 0.95122534],
       [0.2779777, 0.11886268],
       [0.48250878, -0.11868929],
       [-0.62888485, 0.317777],
       [-0.8905861, 1.1022075],
       [-0.24934366, -0.59605205],
       [-1.1435976, 0.38675103],
       [1.095563, 0.022959532]],
      [[-1.0117532, 0.76376134],
       [-0.51062995, 1.1959785],
       [-0.44598335, -1.0827265],
       [0.9903373, -0.9712439],
       [-0.95341486, 1.0537696],
       [0.9990083, 1.1064236],
       [-0.1808051, 0.8082202],
       [-0.45092604, -0.66598576],
       [0.7588427, 0.31773478]],
      [[0.64469594, 1.209754],
       [-0.34914368, -1.0048263],
       [-0.055131804, -0.24112166],
       [0.47096264, 1.1442404],
       [0.06342297, 0.3736893],
       [0.8129018, 0.34638378],
       [0.9536758, 0.46764418],
       [-0.34472883, -0.58004576],
       [0.13505794, 1.0502095]],
      [[0.8628322, -1.0307903],
       [0.50508064, 1.1933635],
       [0.5522619, 0.70237535],
       [1.0629141, -0.28654733],
       [0.79220796, 0.033500742],
       [-1.0774578, -0.23950459],
       [-0.08698345, -0.39595142],
       [0.7163668, -1.1341318],
       [-0.9590891, -1.0052984]],
      [[-1.0061693, -0.9458005],
       [-0.209795, 0.5689359],
       [-0.9570165, 0.77568185],
       [0.42151618, -0.94578505],
       [-0.43054125, -1.0550939],
       [-0.20031646, 0.77751017],
       [0.75369734, -0.028066263],
       [0.93470126, -0.2691797],
       [-0.20013791, 0.814263]],
      [[0.22475359, -0.15370236],
       [-0.9078681, -0.59849584],
       [-1.2082498, 0.23125383],
       [-1.2245407, -0.31787607],
       [0.047221057, 0.6194727],
       [0.019907096, -0.7670157],
       [-0.7806842, 0.49818376],
       [0.07093267, 1.049207],
       [1.1109685, 0.63640034]],
      [[-0.94958204, 0.497749],
       [-0.5567576, -0.30382502],
       [0.21143964, 1.1287845],
       [0.87712777, 0.40577996],
       [-0.26616576, -0.54478973],
       [0.6484127, -0.4144615],
       [-0.035273846, 0.7559837],
       [0.12566501, -1.0178542],
       [-0.9172096, -0.4990972]],
      [[0.74458295, 0.19098368],
       [1.0180095, 0.8050561],
       [-0.3110117, 0.31360283],
       [-0.48512, -0.29246816],
       [-0.45352727, -1.1317279],
       [-0.80021834, -1.1194791],
       [-1.1875759, -0.006753728],
       [-0.2052983, 1.2280105],
       [-1.0960823, -0.48868]]]], np.float32)
inputs = {"x": x, "grid": grid}

call = partial(grid_sample, mode='nearest', padding_mode='zeros', align_corners=True)
result = run_decomposed(call, inputs, kernels='grid_sampler', device='', threads=2, channels_last=False, bfloat16=False)

seen = result.astype(np.float64)[[0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0], [5, 4, 7, 4, 4, 4], [5, 8, 7, 2, 1, 0]]  # the worst elements
expected = np.array([0.0, 0.0, 0.0, 0.0, 0.0, 0.0])
allowed = 0.0  # for rounding
print("seen", seen, "expected", expected, sep="\n")
same = (seen == expected) | (np.isnan(seen) & np.isnan(expected)) | np.isinf(allowed)
assert (same | (np.abs(seen - expected) <= allowed)).all(), "the result is wrong"
