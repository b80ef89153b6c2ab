# This script fails while the fault is there.
#
# torch-grid-sample-clips-past-the-end: The 2-D CPU kernel of grid_sample clips a position to the last index
# in the data's 16-bit type, which may round that index up: 259 is 260 in bfloat16. The forward then reads the
# next row or other memory unchecked, and the backward writes there.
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

x = np.frombuffer(zlib.decompress(base64.b64decode(
    "eJxFmn38l+PZx79JolJoHlKjlBV5Nmm/vtd5lSJqHlOhhhRqTKUQFdWyxm3z4t6sPZjlYR5n5jm/73VeuLkt7ntEGLOx2QNNZA1h"
    "ss/b5/DaH+frfLqu8zrP4zyOz/E5ju+30bgiNRpv5UbjrLrRmKfSt2w0xqmcpPG/q9xTNBqnqL+byiWaP1j1zNpzX1Ldpv5teub/"
    "tcYuKudqbLjKLzX/A5WzVc7R+CV67nyVrP6PVB5RmarxYXr2dbWP0RqPqv9Gq9EYredOVrla/e00d7/qEap/rvpklcM1103vLdDY"
    "eNV7qt9TpZPaI1SfpvoWPXeg6qeqRmMnjXVR+3SVkRrfWfVxKrvr/d+of1fy2Gl67nL1x6i9VGOT1P+n3p+BPFY2Gr00d77GF6p/"
    "hsqNmttc9a3tjcYs7X87tffVM+v1zG9Vvqb+oSEr1ppVWsZtIYuvq3xZ/XNLn2l3lQFacyuN9Vb7RJV3tN51Wntt5fW4p7e13tdV"
    "Zqv9WvKa7GN1s9GYjOzU3zfq6/R+D5WZ6n+qdT5Qe/PaMu4Wd/WSxvbTOn/Q/K4a31h47ACV/uov0dxZqr+l/ouaG67+AeoP0bul"
    "xo7jLLX3v7f6e6ieX1uWJ6j+iZ5/Q+1nuHPNlRobFvc0V+PbqDyge5+rsa1VHsvWSeQ0UuWXTZ8DubdU71Z7HF29I/Z2ksomtb+i"
    "uoPmh6rcqf4rKnuqPSH2+bH231djX9TYeM5SWBcuKK1rC9XupvZ5KkPVX6n3+mrsV2r3Ub2r6mNVvqH5SepPe7DR+Ej93dEvPXuq"
    "6r+pP071RPVLPTe1sk1tqTI+zn+SymSVQv3L9PwfpUN7qX+32g9l68/1eu88nf0LeuZYzfXTWG/Vu5SW10WlZcFedqbo+X7Yr567"
    "TuV4tU/R/F6qz9Wa94QMt1FZ17K9Yi/H65nnk7/Tq7S9YTNba/w73Ge2jR8W972o9pm/rGe+ovZqtQeUluF+Kr2z9XuOyrvDGo3N"
    "Su9lZOU7/Y2ef07PbKX2tth+bbtGJjyzndp9VPbX3IjaWNACb1SPVRmcbAcvqd5aZaDGlhbWh4tVfqh3B8WafPtDrXlQstzfQNZg"
    "Vdjh5upvkiy+GnJYpf5d2dh2j9pXqH1ntt6CEU/oPubWvqtRpWX2pr7dXf11qi9S/TK2pHKNyrTkc22mspPaJ2qtBaVt+4DaOsY3"
    "29R+WHO/V/tIzV2v9hZhU/tobLjO8FG2zl2gMiD5DMj4CNWPaf6EbOz4VHP/nayHE9T/ATajve2QLTd0fxq2WvsO+cYpmvt2ZRmv"
    "1Ht7l8aUx5J19zNsqm1jyGknPT8OPVH7VM0dXdt27tPYfO49cGBg7XvERpEJetErWVf4RvfSWLSMPeud6YVxifE90HXGC2N0J40d"
    "rrFFau+XjYFPqOybjIkD9NxyneFlzXXVc79OLtgtGItPWlQYG3+vOz9Uz24E+0KX0N37k3Gut+rNks92RvZ9YytjVM6sbYdXhM1M"
    "irsYRWnaV24bNr668NzXauMKdnJMtv7/WeW72Wecpue+p/Z31L5X5R31z1T/YrWbKjeq/aRKu8bPUH+qyiz1O6u+UGv2zN4/9z28"
    "tC/7Z7Y+dq2ME7NL6/nZKuP13samfSf43CHs7IPK+3y/ze+sztbbg9W+UKUzella9vdm3yn2s6g0dnPn72frNvbSNdtmuIMepfEO"
    "DF/atE//c7IPfE1jb6ndLfT/hcpY87/ZvhvOgE6B73/PxkmexU+PCV3B3x+iciJ3IzkNRtdL2+sivTO58r0gZ+z11Wy/vCe6lG2r"
    "tyDrZF4xSPU/VHYsjR9F7fH74r1TK3/7JtUdkbfk8IKea8/25+uzbeJPGrtPZYXKw8n2AC/4RfI8ct5Nz16oMrK2nS7U3Pzs9Tj/"
    "kLBr3tk2Gy/Ya6O0bj6afC78S4fS/hbdnaO5frV9PjYyQXK5uvL52TM62yHktKqyjh8Teo3f464WqiSd7bTKODAwcAO7Rdb4+jV6"
    "Zmy2joFR+Jgj9HxS+7JsP9+xtt4PyPZZt1bmUbNqcxW44236dg/2E3K/Ixs7wTLsFV3Bt25I1gXkfJN0af/auJEr7w19+Vv2GTfP"
    "4d+zMQc9fjXZDjdrt57Cm6j/JfmM1txQ9S+rrM+jCnM1dH1c2Bb8DN8EfzpH42u11lnZssE+hqg01e5SmAcgzysr6zg2C7/YPduH"
    "w5l2C5mtDZvGd7Cfc2rbd//4HrwLzOLOsFMwev/S+gA2X6Bv3J3NQRnHlyMbfM5ElRezOQKcZ1zYbO+w81GhQ+h8obKDxk9Lltfo"
    "2v7imsAU5AXfxhYvyZbJctVbZ3NquBz8D3u5Pll230QO6rep/qiyr0bO85J9ErbRKXTqAj3zK5VtNHatSn/kUPkc8N2lmrtNZUQ2"
    "pnxS2R+D2ztrbFO2L/ue+j1r2y53dazGDsvGYWwXnSGeGRDyZO2OyZgNP9lD664qrN93EwvU5l/Hhp31aBl3Lw7d5R3kT5wET8Kv"
    "/V82Tn2qenuNLVZ7Vbvt67DS+35K33hO409U5nKDVTqXtts5IcMh2XtGZpcXxge4xmeYk+zX8CUdNde1sH1+O3u8b9N+e7XWfyHb"
    "3xxU+txj0XNwJnT7ac2doPrm7D1Qni2s2zOy358ZskUO6A621UX974ecxibbM34LOfQgfknmepypj97bp7RvRR/xhZz/IX3nPT37"
    "s9A7dA7MgJMwvzJkPLF2nIadwRvwBX8d5lgF/ekS9vKQ+odr/uKWOQR6Mx27wmb0rY3JnAB9gAvyzlXJ/PFzLjSl9P3Bh9ci29J8"
    "YUU2zyY+rpJlTYwxKOwfXoasti+NRfABeCwcm28Q07yn9c7TeCNZZ4iXZmZj+vnZMmC996UvHbOx+cDS676dzUWIEcFPuN1vC2MJ"
    "38IXgJdwM3D59mQc7ZAce6AXg/Tu5Ow4HH4/pDCn7qV6erI/6CLdmadnPsz2xx8WxuZ3K38TPQZPbs+WQ5vKz7nLynwN/bhXazzU"
    "bh8AX98qG5/WB3aMjjs7X3VnlVSaxxPzfobNKuPDru6qzOXBebgWe29i+9rXh/ruOvSxNlYemSwDfBB2s6SyXt8Q+NAePgjuja/4"
    "XbZ+wbHxXR8EvoCjnSvf6VbJMoUTsS/ONKV2XHhQ7TwDfgN+TJxLrNSrDk7BvlrObcC9FmjN1wrbAd8nL0KOBB3DP8EHwP6fZnNx"
    "/MXT2FFp3The7aNqx5nwOrAMv8PadbLfY1241orCvnrb0jkZzvKwxi5V+8TkM6N3N2hsSjKXvCJwBU69b+HvEsfjG8CA60OOj1b2"
    "ceDGUaXtG56Ej8H/wAnxafioM2rfETybOyKvhB+/FVwJeyKOXhlxFedFBvAA7pBYu39lTH9c7yzO5vlwlTl658fJuRhwY2roU6uw"
    "LsPBJidzjsXSx1/omZ9kxyecHW7xa/WvTs5BgDmsjX8Bk+G85J1uLMxzeBd7wt8h1z6V/SnvkhMZmBwPg9+LC3NN/CR2w92AVeA7"
    "+ooPx67gzjeG7aP/D2T7GDjTm1rnPc7c8veeSsaHBwqfjXgV3/Vkslx5ZkFtuR6SjJn4dngDcRV5DfzHjrVzKPhc4uuxtf3zT9W+"
    "tjInAc/x+cScE0P/d0j2m/gS+Bj+G5lwbuJx8gPo0W2V83v4STjRkmy/hw+/GX1PziFeWhlHt4i7wJa6h+3A7/HhS2KetdD3+aEb"
    "yBTfukbrT9Mz7yRz4OOzOcobwqAta/sx5uHk+Hv2iE+Ha/6Dd9V/pvB50fPntaeRhb99S2Wehl6gv5+0G883ZOecyPFhi8Rgwyrz"
    "NzAJH4DPoY9cwCDwmFgHrkJe5hu144JdKuf1uA/sA+xer7Hh4J/GH0+2sWbgAPwRvCDHiv9YE/NjYi+vZ797adP7A3OJcbgr8Aqs"
    "Hdw0x8UOTy/tQ9D3tuj/UM8vw17Bg9ANYjf0dEJpfwj+Tw4beTA7P0muB5zBT+HT+T45Kb5NjI7OwCe/GHq1c7Jdc7fwxC3AicJ+"
    "GBwhN3Z6fJ8c0QMafyVbF1mD+wRD0QlyZsSAYDQ4xjn+KztWBufBKHwXfvaG5BwVdwNP4tzc2SzJ/RV9/83KevFgYNqYwN3nNDcn"
    "OW+KzoPz3Bc+D18LpyXXQ+4PjP9cDheFbs8NGyJ/jU8m3wj3RS/AS/LVYCrrwF8+k3NhOyGn0TP5buFV2D2Ygh9AfugC8tmmdqwI"
    "98QnwU+xF7j/quxz71pbX5Axe59XmicRL4GLfQpjJP5oAXfSdN6APDuxCDwQnCG/g78lZl2XnH97vmmO0z3s6YjSsR9+Fv2dlC0j"
    "7niiypOaW1dZj/6kskFYV2TbGLyGc28f34ZDrmk5x8k+0WdsHD8BbyWXR14DPSM/Cx/gbNgvOM09ovPkD7+lb36sfgsMSj5P55An"
    "XAWucYLm3tXc3S3zJfDnx9nfn1uZxzAGv0Yu302hC5XxgXgFfnWR5r8a+/xdsszgSmDT0GxOgX18M1nmxDDc06iQI/IGh9ZUtilw"
    "m7w8+bibK98veQfsmBiDvCn8ivaTYUOsQZw9I3QBP3NmafkclzwPT4G7Ere+W9hXcV5kQ55+aeUc8WGF7R0uRYwHXsMpyLmx7vjQ"
    "LfgPvuyZytwXHSBPwB3Ar29vOZcDvsM/4VRzcuQYKvtVbJ9c+KGlORF2vrzlb8PlkTMxODlE4uCbkrkiv4OAV8gCG0ducAl8EPH8"
    "575leTIv4M7hEORoyaFyP2ApekCOB05GjMXZyJFx9/BFcAMbnhQ18TtxAu8+UhiP0I1n1R+c7bOJMfi9bGjg1BHZ/I3fLgaHHh9Y"
    "2Seh48RM5AkXxlmXxHvgb9/svZBfwN7bhiq+qG33YC9xK3aFvf0lm98hb3Jn6FTX0ENy8/Cw9YW5IbiJr0F2+HR8ATiDnS8L+0R/"
    "sHX2wzv87gC3hi/ARcArcAm+xB6XtMzFsIvLW46b7g95o7voJmdnH+TkfxQYuzh0ECxm/+Afscey1n9y1ZTppXGvU7Ys+Q2EfD6x"
    "6MzI6+D78dHPZNvGnZXjffJmYASxD1hDnAI+EQ+A/WfH3TSy+cKb2XEN/Js8BTH9kfV/dO/yZN/Jb1FLxRvubXfc2aXl7xLPwWf5"
    "vYhcJ3IhB8TvVeRZ4Cfo11Fxto8D/8iXDYoz4EPBXHjElJAN2LNlrEf+85XQ1QVxV/hKMOpnleNvckSsCU+H258btgFWgSnkHPFl"
    "cOv/Seal+E9w95rCekR+DW75cuV7Ij4iFoe74OPRMXgffBSM+0Jy7glf9dfkfA+yAofhKmDlhjg7OMiaxIfk7pdV9iPwniuzffqz"
    "at9ReL8zQp/x3eT0umtsk+buKsxr+X0Le9g+9k6eFb2ZFjoLLnH/4DqYwbvoP7iGHnO2CWFT6PYlyRhDzHlt2MUj2b8B7N10zAQv"
    "gT/hC8m9DotzDcuuwc95oWf4JO4Mzo5fIIZ6rmn/zDy/Z8ET+U0GrL6ysI6jS+jv8vgeGIXvPjv0YP/KmAQP57dY8Ac/SZ6wQ+U8"
    "GXz1qsp2x+/v5GNmV675vYtYHO5KH/1GXwfquU+S433uA4yEh87OttMVcUecC/+4R9O8jXiSmGeK1u2W/fsFfoHnOyXzQvwWOk9s"
    "jsyIeYidwC24AToO5jZDpuBjz8p5r02VecmLyTZZVebY5CaJw7BvuAj6CNbsU9gOwO4nsv0OPoD84Oe/jSCvgcOc/1gLnlbWjU9k"
    "06+qvVcyhz06+XdSbO0trbuhMpfjruGAyBldIk7ljOg8OQbsY3Q2fwMriLOmZ/Ms4hb8K7/58fvt/MrnnxF7Qzfgwisq/x5IvIHO"
    "8B8F8oXECPwOyO9IfZJ50ozYx8rKeSYwk3gcfkAeFjsiFuY3N3wU+gv2cX5iHvQcH0/8DK6CJU+3bDdvV/av5BexVfaETYFTxIfI"
    "Bz4Gj0On4MRgCD4fbss3kB38gt9L8Hv8T6U99Oqx0HfyBruqfVV2vrKpsmM2RyLuAPfh3wdn2/bIZJ0CP8n/LW0Tp6n8WxgxHn4Y"
    "XAAP2TP+h7Xh5cQdyGlE7BGbJb8AR4M7kluBW5Kj5FzgNGcnhp9aWN/hGTz/eOg7ZyA2BX/ARXjblskyIbfWP/t++d8A+Mb58LvE"
    "CORtkDn7IM96XMu/T8FNsUXyxf3CNoiXX6/8293t8e5LlX/7J584O56Fn/A/GnzUPZVzGYvi/YMK23z30Av+Q7IxcAAbBJf6he3i"
    "g04OOyfHcYjqowvnbeAHndK/AchOUtw="
)), np.float32).reshape((1, 1, 9, 260)).copy()
grid = np.array([[[[-0.23535156, 0.095703125],
       [-1.0, -0.890625],
       [0.99609375, 0.22460938],
       [0.99609375, 0.2734375]],
      [[1.0, 0.890625],
       [-0.15917969, -0.66796875],
       [0.515625, -1.109375],
       [0.9375, 1.109375]],
      [[1.0, 1.0],
       [1.0, -0.890625],
       [1.0, 0.75],
       [-0.98828125, 0.58984375]],
      [[-0.890625, 0.890625],
       [0.99609375, 0.890625],
       [-1.0, 1.109375],
       [0.99609375, 0.640625]]]], np.float32)
inputs = {"x": x, "grid": grid}

call = partial(grid_sample, mode='nearest', padding_mode='border', align_corners=False)
result = run_on_tensors(call, inputs, device='', threads=2, channels_last=False, bfloat16=True)
result = result.astype(np.float32) if result.dtype.name == "bfloat16" else result

seen = result.astype(np.float64)
expected = np.array([[[[0.921875, 0.2734375, 0.462890625, 0.462890625],
       [0.1298828125, -0.78515625, 0.546875, -0.1328125],
       [0.1298828125, 0.578125, 0.490234375, -0.84375],
       [-0.7421875, 0.1298828125, 0.27734375, 0.490234375]]]])
allowed = 0.0  # for rounding
print("seen", seen, "expected", expected, sep="\n")
same = (seen == expected) | (np.isnan(seen) & np.isnan(expected)) | np.isinf(allowed)
assert (same | (np.abs(seen - expected) <= allowed)).all(), "the result is wrong"
