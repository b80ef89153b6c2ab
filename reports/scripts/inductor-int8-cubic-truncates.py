# This script fails while the fault is there.
#
# inductor-int8-cubic-truncates: Eager torch refuses bicubic interpolate on int8 and 16-bit integers. Under
# torch.compile the call runs and rounds towards zero, as its decomposition does, and a result beyond the
# type's range is saturated or wraps around.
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


def interpolate(t: Any, **arguments: Any) -> Any:
    import torch

    return torch.nn.functional.interpolate(t, **arguments)


print(*start_inductor(device='', threads=2), flush=True)

x = np.frombuffer(zlib.decompress(base64.b64decode(
    "eJwABkD5vyPFioRQaRs6C29QgFuIOqxcCszsh58rJR3if3svJjDjojgGz/xjb9sS0hjW5GO6H5VVSb1gjtam80u7jeeylxTMLLNx"
    "3ZshbfB0/+wefnL1Qf8HSeo8Nm6dOm13g117daZ4Y1L6u01sxAnxboo7HYc4hEIDbZBXkdjudw/CvWO5n8kWDU8PyelRIHXeDRhZ"
    "pehoi1LqVILdlCfGM3GgXY/h7v15Rs/FXGEC2H7QrmFPKnVsP1y/pCs2quVpDxSxBgWWexKBRXoX0bAssRMadpL/Pq3jkDmW5V/4"
    "aURqoJKSXiL/qSzRNfUBSpcUsk79fa52TftQGidpkFXh035H/OxgljVKTNJLudzqCpzogD5aozRSe1jsenkAQGn5XTPLRBKY5JL5"
    "7ewWn28vUmUVijYRUwhQf9mr5EDwFqA5x7BcEPxmljLTrCzc1HGzA4apYkoOuA6DNjclHJK/E+R9bKYXMqLQN2bXvVIV+sGShBSw"
    "eZvz5bs/JDmV2gXtirFxqVpS5PdSLlZBMGlSrT+W7eWzcJiB0n3DVKwWdTd7E3tWR2Mh2we5R6sTCSxCnB/pHTEVOwX2yboxMrJ4"
    "KwdX/PnCpzZYLd4TEG/jqmBljLIiSRuxngFQt5MNsZFFUuXLxtwTB9ojLA7jHxfXzQscHOIQfO1XlGBxw4P7rnhldRoDVSe/b/BG"
    "AK7LE6SD70Md0jf8f0ZUwqaz7gOxR17QAhg4pcc7EWby6M67JsNcxSwRIGWrpp+TCKpOhd/5t9u5yG3q4hwqKZUUPEsWoZXSbfhl"
    "9UH8NdFjxIE4LSgvFp0rga7r4J7tH+A1u6Q/K+2jKT+pMNtqQMZwhq+9Owb2uEGdv07zYBpKr9Dg/vhSrFljk4LK5niSSPmh3eG+"
    "y+t29XOHkIcquBNL1L45+aaWPFxjAqe59FomxkHve+1Wgzfm/7Jtsw8YW/dUBnQ3aXFNn58dxeKsQ1qhBOVK9zsQeut86q5IxRAl"
    "s4h8UZ9Zwr9FQViiP/jTO1jSp31rylCWaUayyxjbPBe0HIOcqdqDbr3F4HDa7sx53ZUoN9+26PB+Wx6xMEKT4dMSJ674fYTe1ede"
    "8GIT7MBSJLahoGjnUWW5iK5FgxCwRPoMy/SLT2hA/liAKkTTW4AhzSDAtSD/r2JhDDTzTVVDvoYo6WRcCOA2NS5XEwQEY91XAZXy"
    "ygdarfkVRXAMa9ZDQw2s4sp3JWjL7RHa9BmH1oD7G5e9TVfjUMY0C/Aog6nLLjQuRJSbWtsRACCTRZ8u5v4r3ot2BT0IURCfJKxS"
    "LnAhuQ5FNtcnby/eaVNam8pKxpIuTCTYD4UQW5PiquGDU//vGlnKxIzEkIoNr5Nqpph4KjkQklfr5KKcBREEHGAB4cHOD0vwirCX"
    "1S8XKfScywL/vlPuWMNxnESFvF7Zbm1M5Vv1oFpQol0EPsS3WRml3Vv31tdT9HLPQclEhKHCXtL7mxGYpE2+jxqljVTlXT6zlav+"
    "21T4DuNBMC9F5p5R2DF9M2iDGphfdYiiVS97QRgKgkjimwveG4SqChyVIlfJBWcztHfXUvNKa2dN0mmnwiU/jMTeWIBj1R1vjwu4"
    "M1G/XK36oc7fMdEHJknLjrwLYCgbiP/U2HWpls4kxTQx8FXSHwqS2BB5SPuyxYoU7CgI6tqKe5OGt6JLpteDbtJXdjrC/UgyUwso"
    "3LEygEiBHRibF0IJLDW0bdMVmn8n9hCGvXmUpBJGWlxC2RRQo5T1z4AE32LVKRHM9968lo25laaf37yBiH2+iiAN4ztv5eADvKzj"
    "LYOjTtUPjgyHtfIGoPVHNN7/TMOjeF9f+ok+SneJUNYqZsB+iZ37OG1YePDoFjFnF2fqRX+UNWdkX8foAnjDKUKlXgF0Y3KuVVxy"
    "Jt4WqH841ms21W3T0Yczm4wnd5BCulyDsXkToYHo7wgup9GNf+wtyaSxgzB9l6pNInLd7clNsOEoaVCVXUr4DfGO0WkZmQ0eTxSz"
    "eMs5MGxD44wog42FEkmR0eFmJedsLyw2Cvd4EueXsXt2gJMttym15dO/Rs1qsGWny3uMVqkEdZ7gAibWv2iCe6a7O0ADhbm1ZPVE"
    "Z+RsLhrz8dLH/OjDknkS1lf8VaqlvFxD025c4xl8NLIZZAj3PvQigUN2WFH5PP2diNlW+JyIB78jy/Gk5xEHmlw2ppys6b66IJ62"
    "ap65aEfyeNMXtPW+OK9iZURizY1oE4tG0nN8GmjbxjoPhtmCz/fcBodytpUbK9Jqp6xX8g9E+WO5/au8HRrhgvLFfhRiMJf9cwik"
    "Q0c8KVnu12WVeK3VTZ/fJtRYyxbanMdQ0dhjahKcwkrhbeF8J8cMTL/L6txwJRdy5i+rVdT6h6VQLIFDIHJu65zr5QC/05BAxy7G"
    "V7yeR7qsEo8OhO3qlZUWgTvew3OFIITh0JRIEpN6nP2H5/1bLdqvi9SQrSaz34FpV5gv/VKtrnS176rT1BsHdE4+y831y6+y4dZw"
    "Gl6ZilXvDMXuoX0MmVruIqjl//9R/s3EzvjDh7MUxdTCmK7BVrhUPnlAnXBX8e6HtzecfYV9y/ULyriMUnigXDhA444wdii7CZ83"
    "LPKCjy4xE7opmyAS27g5rqghKZrDmWmC2aj3aDXcrzQKOIus0fcRDwoQ6scEnz9zjUi51oh4D5TSeo9qx5MfZd3Yw8+RAdeqOGRO"
    "omnoapV7mD42Qb4/A4yYx1jsxgjUzrLZqhLgirf6x2GOJVxr++eJ9ibWqfipDvR+qSKz6z//3GNf4ZjXrz4jAYR3gwfuw2PXEKGN"
    "V6CiKLdHk4fhXaKB+/LwujVa9G03k3DkIKwFuCfOf5sQrstcAJY68ZX88hXvGTR9DvA2aYWJeguNKZib5ylRWuN6oyu7NfiHi8uY"
    "MPUkKozqLmdy4RNvi3n0WapvRies8BXmZA2WYM+rJE7K/Hfx3ww1JIhw9TQZqn5JLMWxlg6260Ib0ZfOsgvs2+Lo7dNCB4LpuRhW"
    "Pp8A9/DeL5+MJLPbbKRZ57F8G7hD3gjbqVM0wgeDWLjOZLItjhJFEX4X68siOOhzMBzKe77+9fjcNlCiivF/KhzyTJAeUNzzzfQo"
    "gIoFsrnwDT6zXlgUoe6Qd6dgBtCUEOSelPiixHs0OXmvZpQtxldnBuTbcFtfLITva5fcaMhHyuutYW4kY95/VTmRZlXX+pPM5eBF"
    "ZeupZ6QbBOalHGy9cgU2BKmUiIvy2Tfm/KI4zkMvJINRHhtVtRd5VGsGkylUyfXIrlotCVS+LHNOM1vW3IIxXOtiU0TdSR1zpEvw"
    "wIhtilzhZdAq3dUlRqSVvKW+bGgeaMqY3WGHX/U+Bpc7oHECJYOjUY6KlqxAKkpDkL9tCTR6bW3pCZGMCLrav/dtupR0I94AmM+J"
    "pvmV0hdcutzGyXXuT6b29x8s5LJx3p8KtEwwGYPsDUPXb/KW71ew0nqS1vD7DC/kiNaFAF6V6GlUPTWB72M42g8eXQxaPH/XBCGD"
    "CvjHHTgraPc2rSehS0+jbP1pXdo6YX/ASeORx6g4C6YaqRLYQv5S2ufFMW2SFQhX+iHMHVKeK55HBRvm+61Rvxovy56opPrXpWTB"
    "gNDB5bzWDpGRwfAGzYdiyACYpCy9HAYIZvlpGT74ImYXMrGUc67Q6FHLqO1Tiwg091/hNKuiIu4KHcj9V5cSVIU3s9WA11WUau7+"
    "yG+yRwbQLUpgj4TF1MSwxzvbFg1QKlINjNzGtSZURs70y93zfZToahTbQXtAaRDNonGxSxjozoRnEEQoZJoxNPix8IQ4fFn+NtLY"
    "4UfaGktuMglQ4/dajlZIeMoXZIVSUCYUdOXk3QA08O6wDLYfevKmfuP/XzX3XL+uJuEIQPhwpVZJng1I6vw+XORWT54rUlbrt6ta"
    "1U4bt+tOXtpHjgejdjLadpnyzn6WB7ky+Fo3QtCo4om+HbOJEEewbNcHIgwVmgA/pG2QR+PLWVIb4Uqm5uuo596kpXeRn3dz1Zob"
    "8HOgR4a1zKpLrPWhRiuMrR/szSFi+LkIGLU7Cijz8LVksr/deQ2lVsqFO3Zlifawza9Ix3cGEkkuXKD+DJs79B5dNUXK8mzj+KEr"
    "uaperRbE+2pGRJebRfpY4CHE5v+s4tu9QhvuEvLVuDODmRHKyUR9CIAZQa6+tUhuTeJHC+j0onhStSWamKUR0VYbW3ac0+bdvTWt"
    "NOMHKCW999Z6IdS/g5RPvSRznm+wYjpS28oXHlyf57nbw57OfjEXTCT2BIw+21XpLu+nBHe+sFfhAg8UTugBlWAs1a0HrN0M/Q1/"
    "t/KNTxVtKPkH89Ua6lJe1jHuvn28KUMxlskuwXfxDQDu92qFeJ3uMUwo/WPvv0cQotSWCqY3DniCN7SIIAvNAY7tE19YTGzr8oL1"
    "Ag50lc/tUydOmtSEbDjcAYJIa8EzAyoSBhebltCW4JSqNIYW2UBNnebaI9IlVdYWUXteeXyQGIKXpnsqI4zvS/OI3YfEXDTEDOYz"
    "8V9tW6DIZ3Bzg9jw5oe+cWihjDatzH9ip9/oj/2wUWMeuAXrbG8Kwr+x8jmINtDcf69A5F5NsoJ9fb6/RU3wO3RN8l3Sj4FLwOcy"
    "hQOfoBI73Lb36P5vI5ifiBtF/ehjh3ckU0VimtEZyxdmLI+feZJXfKk0TnNXP0VHl9ZaPHNXJgib73aLdphDodDO2luuX+CSYETy"
    "Jy3mDOf6NOrnRcrY7bpe5tSPuRqMeH6kjOvEqpr8YHzW5SfiZ0sXKDYp2QrLyCztV7jCXdt4oVsNCQiuRucgJF5tCbQGf8q8PWOy"
    "NnQQYi8qorm936CxUcOPq7+n1MtI6UI31r93KJpEhx5ejQ+PUkam08X9CMY1sYxOqXQu2sDusNCxhfo+UMlUOTT3B6BbJ97l7Our"
    "uqo5i+6Lpee9r/TbscekGPAJEl3ZD8zL5tow7IyA7OgY114cOqa95xytSNNAKZYsTH/WidsVCoiH8GCSVAlh21AOqLN4zYvwFTCA"
    "sIG1I86xQwgjTbyPKUsET9w3BtMrn/8xN54+m0wpvRFrjDYtHyHRheJcBcW7BVCKlftGKyRMtg3rUHdTEGucFGQmGAGWoEC9TJhF"
    "8U2DQOl4wOcqNDBUbzgDP3uBQ+4vt7pFQimL8MOPsyLQWja7X47dEBOXOHI4GMfah8UWBJ/YDQajVFtbI0NK/6rkLj2cndV7o4uz"
    "PnGIk0HvpVGe9bpa8XEsovtVo0h/xK4lm0quEoexMhuksDt/w0uO+GwY2TgRAVBH8SsW1q4N0kNYKML8b+7KSnUTHBQbRuwCngNa"
    "lWij9BN6Lhgj3Hhyx463jVzbZQCPYLg4iIXXC1J0jLEaA/VeTfO4h9lHlEmwZ5/S0X/bPtj1JAK5qnEa8+1pvLg12xO6bVNRioWS"
    "2NNZV1X7D+/elU0UCwepVC3y2pJcH0Nc2edqm/Iko9XDcoCze8q0UUbk79NVqQTWimTcBtStA/c9SySUv62NONQE/e9tCaOX+5wa"
    "AVgmaChRD/pNXAtlBzbMUZAmWKuogOLUZmcpIWEopbHSVWM9SJgcF8l9g9RH0pMm68aecjFvb8KUaCHK3/0ckruhYPdANbEUosA7"
    "zzm7Vy5EXg7B94by5oyYJI7kz4KTUzzEN6M6nxd/cJQY+Y00ASCisTZt23u4sDrBdIwRTT11uh2hpT0yRl+vN0++/dGZXECC5lF1"
    "vnP3jIOYDX5Ud25lUB0xciWWCEqck1mWpwQQSTmTDzB9TGbTBY1MFzJ/UbmW1i2KTBlU19KeqMrT6vZxapesDMfVf3WWKXSyE/Or"
    "RVxdAMjh7g8tAFkUa126vRM7xmzn3VCff3Bh/WLypF0UssAYy63Nlio3wU9paSryjnpNv0yOfJ+aVpHSuL7eGQZ7ZeciQ5seOjGI"
    "coCYtycAhM+yMF1XpdahW2NDLgZol1fqIi7rpi8B811mtvetE/YzafN2vlkd2pgMYgS46HwyZYCKEs1QKOkZTg6P3e7NDzQj1U4S"
    "/a9zpNMlOp9rd1kiC3QyYzODvSBWOBOdD9gNB0lcgPYv2kqBqguPK2xVM2k5MoCwLEl3R8TbTAi91Nj4fN/F5E+TQGXTc2V5dtFw"
    "th8Zx1OTa5htkjuln9mciJqVbnK7J5P0HExjlQlPwbh5Mqm0GEh0Dr7AfWYP/rH0N7jZ1o4ouGh8i0/KAzYxJ76JVuJdMdbR6x0N"
    "RUvRxgO1/gy1FiSdU/jcDp3/m5llFj2mjvbPlawXk3GC3eixNXPUlMyhWckZwYkFQlfMksP7ZVSuDA/iFG6bcAk52Yyzr/z7HQpl"
    "UlUid36AAK1swFTkkfAqIACrfSwtqV+6BI8gLGM0VdJvsoU8TVmxZyKRcdmv5DwSURNgvPAGnDIrzPl3LyDmAWwnTimRq463jk1y"
    "up3t/UjmV3XhcuZCNMWKypwWhDMP9nhRgo0eOyyeOVUhROiuRpmgRoWrJQQ3z081Cq7Zsx1SwGwYUCXGbWvqQkwUAecNzrcWiwJW"
    "h1V2mJKHFOcsrjPsczAVCOqcTSW0iZuDdxbq31L3bie2Yj21HAarAmNRYXp/Qnuj86DxjIUA6keyoaAorccu/MUDptFQYnLfxIkf"
    "1IsJq6iMaAugpXCTHofhcd3xkpISdF0meu51BpD2d+p846nBvRWo23idJ7nnk0FZQtQK0HrtUZZyYjD7LVWiLA0iwmoCEhm0pyCz"
    "pRF3YAE2uboRX3JfuGq1HUnHNQQnPucfIarYlUES4YcNCvVTg2x5pl4daT8qSMj//ai6hGKLlzJdMjbfSEXcbPUs5hKW60NW146r"
    "yP7D3oTqMvKxbq9esKb8KfMCH/t0puSgsh5d2lrhNZwNiaTNjF9SbrnyT8Yl2OAscE/ZkXjXOI6DJF3uIzNZlwjx197qrF3J5hUv"
    "/fHdAbuFarDmCdXt5PNEBl4sBNWT0B/+oRLKxM8vKZW1GZZDPq18T51kyvmj8lEQktEL8vt+/nuOYupbawqa3ZJRei3hPn/4mBdb"
    "MUv4Rh6sVNgs7WvgpeGuXu0AUWQsFCVR2Fd940xS+EuOmYlc5TvLW84waOpZMprpTXO9xIAxEjyGKjNrih9yH7zoPl8EHncn9ZpC"
    "aOjSoO55GPGAAMy310oY0FYNKONTBOfWK2p2zBq2Y28cVpQuQ2dZH6dVuyeOyQJQhaRHnahItxDVlF/O7EVTos1OJbRhCiUTppnw"
    "xGdUeb3hONkZamrDkS80suvzJGJhnDsCOpq90cspHPG2dNxbpxO5RjGEeg9xZj9FS6fUPRqFeH+f9aLpOKpsoUJYAVNl1TMVvbJ2"
    "ketMVQ1kBsxpCckbnOKsAt7RhrTFATpxBNrUgSv8jQt9oAIhq4W71JbYyISf9WPOcVNIPmKA4lp8R/O5uIYBoUNofiWkRFDJ1DhD"
    "r5swy0+LxjmLqe2p+QyKtOGklxEmlTmUlSV+Lpz0wMcx/TELtClemkVLLyMDHNh7QQNIjnykKKPUD6cQz3iTYN2KV5qFFTtWzO4d"
    "3XATzys4euJbFwAWbkFsKWqblfe+1ua0Wwfl/oG1cbuHKlLtMjzGNYxTKbHVh4PtZOv+JRWZF8qIh+BVhnrQugSTozoY5hfPGhMp"
    "jTMCbVf9IvcbzQCHDvi8VFL8evb8MijPcGeQpzD+o+TmFEbbKioJGKn57hAHgAP8we6XX2BrSV4hPfYjkBLWk/FKV5+R4+NaFkqp"
    "jXOFMensdSxPzoPRUL+32etMpvMkwOqivxHf8GOYIAWo4qm9F0U45k0yqAf5FLrW03mAIxfS/WLK+qI8k6jb/RuBVDfc+c567o5B"
    "zuZsjvphC9obUL19Tonw/NB8KGGfCvo55WVfo9fE3EOvjwtJmlWpkBE+gNChCkYSwr8nVQ8m8SF3ToIIApVS7TPCctUs25yGYRQX"
    "o8864vu3kQRNiaRjRkhlT84UeswTRB4U6Rq3upon32SchsDZLMNnOHx3T2LW51D45ZbQveMzRvatoaucW8sBnV6GodRP0MmW3DFS"
    "SUGHNOy+aCZTkadqbd0bjxSg/IlD4m6UbIhnJhiza41XfdsrXA2Evxyokn2AhpY0gSRfZ5q+rBVXqe7hEyMSBBmcoA6yDz9OoJSL"
    "+qRTu/LHsnGSO8Gaq+EmL57rna+7b8exezHudFxuI8FRUid65+Nh2HhnK2elL0HDqIHdFyGzOshfIXXotCs+JsCrOJXb6n/QTBIH"
    "CTJgF++UmcxURoUtuDyn/hFWIuN0Cde7IsloMTPFppVtFiUw3PXCoTd5wrMEvqG6X37T3U+L6zQ2KJPeLXoBDlysKb3sGrodycA8"
    "Zv6n80ursGA8LXI/rnx1oye8yDqDDncmx3/KxNXtuI01mAOsXwIPMEl0tOPh3zEdVEdoYV6ewtqPVqIjyJZVJK9tERKEhpbjDQdS"
    "qgRZjQPDd5fbpedFjulZtF2MqEO1mgvmxoWD19+L2G0C10M5QhqHk1td52okRfXi5NPIdbXp+fWt3fTfmJJbstl45822/iMT9ZYE"
    "tTtrX5TbwId/vaEnrbySHTQrySRlv7dR1GhJnYpL85RhhTYGA1YoHl5rImj7mYSJdaONeOd0IMz+3nLjDY2C+sPj4DWodZK7pPCZ"
    "oeSBZp/NaOX1RwTAP6ld3vM8tket1eCN25uB+mUAUeYKmxiMRjc2gOfMVj2/JrHDqocqIw0t/VNSx5UVictRiakBSA4p7QvrXs+c"
    "JjKROlqa/KHJ6n/+kjwNk0383gnfUQk3J3yIpiGYab/QbzKFB9W9hwm4TmMVrei6E9zIFbrTEtXTkI9UitriQebs8YEutnk5S8by"
    "EGC6i/vn9V2PKu0YWcyY5fI0TqCVd3/CkyM+87qvLdicrmn2R1jRQko/5noXWAXT4sZFeIjJy6Q/j6QOcBpaMGZPQKkePkhTBdDY"
    "IwYlbnpTNu5S2yZoFeCuMfGk5FxraoLZyzavtV/7SSzgXWZy2XcIjedeApsQ4k/dJ7/AjpWqlthCtVOwBKzxjLh+EGXf2suKADUa"
    "7rE8M+ipS2cn+WbN/X+vL/ZGfhU84cEgsjL0jMxraRfgL4c2CDp8L2fncn1klJNXS46RTtDc5IULnSWYdFg8h/q74Q45FautEcMh"
    "rFf+CTobVbVNSbWPoPINu/rsJk6dfs+QDKtBn7xCbeJJMxkHkTJnr+DGyiK5BXOkMrC7jEmL8Rg/3E6f05CTDNDyEo2/b6Ea6sXg"
    "ZTNS5pPRQglHskW0Ph+OcGvtoNznvdxPGAzPPaKwBu1CYvSMiWXzr8q/CLw/eDtgNJ9/Vm9tzzRMOX2hvYbRHdgp6501vc37MkP0"
    "tmlb3qxZOk7+WpJUqnjRf5DkQiri5Ch46/48QX2QshjBeGJSsZ4ftSCgaCdbwDAO0QPZlVcwCkbICoSgFWTkmpLNTyBGIb/JuZuf"
    "0kXCBLALdMywSuNeQvDVRj1X2ulfFEjkbYxd3oVwRns7EhnwL0NJf1Qc8LeILUWdNmHXGEFqLsNkfJ7WGZUWTze0tzme61SOWCGW"
    "ptPjqnSyaKpbw6q1INkizmxQMB8y0r8KGKpoBloeiwO3xGJjJzukNB40vJw4xHb7fjqNcGjrhVQtIiE9DoErBzB1/YYIwwBtPKEy"
    "WoUmjBPAR+QHzBbLseGuyKkMubugtr18KYT/XD+WR0zJVd+cA/0G5aLBbEngtafqikRhw09A/2X8+/hvsg+bBZ2cpqLhF8mJtANC"
    "ahId0A3WGYAf7nRQ9b9pcGZvlEf54jTFua/ma07wPjaGOLsmyh9+u/xC3DNmClteHkye0VDrPvgnE4vLqBL9/ZsVrnVHK7ODA5sm"
    "c0xf9rmJzHq4fmcLuy/3x1n3RnmCKYcJsnG6vltkNGFxk9PIOUGnbKmQASiSjqs8JFfEiqMCtzBOfw/QjXe/rIcFpJnt52mU1RIS"
    "GjR1ppfMXp8Gwx1E/jxdxfAUyxUoczXsl6FebGW2A/AZ33jvW8mDHyLTm7TLG+4/GNw9dwtMMnmo72jrEMPMFcCTI9rdzY/lpCLR"
    "V/lOsUisgwfpt3ITW42qvph+6JjydxdwpDc2Cb/rBFwKT9LSKX6aYJZu7+7u1+1TJ5bdakFXenQBN7j8O54XO5G0nQ3s9XULe5y1"
    "tpt3RTQRmWKMqQwHfN5FkIhuYmam7CYl/C+k84oRAmqTd3JXV6d3CSHKIKjqQi11qM9NxhVyxdrPlBskI/fdpxOJJw2Iq02llLi9"
    "du/DQvYOJZhNcqM1eCcDwH5jSJmy+a0bpym6k/ZQOCu3KoRwZKBpswSiNkUzp+RD350KHmuqe5IQG9o3wHmX2p/wcXW+otO5gbfM"
    "cwZFnTSG8OtvX/gPpHvF9S6zrtoLWDPoxBeF8hi/hMyFOl8Xoi7aHQLI8PIf/C9YSZJTx8B5YSp9QX2E5cpbdNUsU8/CXyyNjKlW"
    "1gw7900r7bvQ2vm/mka6WcHqzTFKrBMxtxMxemkrJ53BeTBxHmy0fFYk9z/SjxY9+X/lQ4Ev6QUqFbjPY8N+bs/dS5YTuvQHPUhg"
    "vgk/tmrLnEzAwFxJlLTm7FVff6yKDK0C1EiS4hkw52xbd7OJ/dc01ac/GQoXoXsIJ7/8N0fzCjfbE3/s2GfHJv0W0iVHk3fd2MJ2"
    "j4oFom99M5zI9X6Cg3/W81mfXTRjUqDJNyQVlCbprViod00wWO4vP/IpIPyPOKn8/saUdCxDxq0iKDc1x3L9NTNmHy+v7jfHuzCO"
    "T5KFE0eboF7Cffvx8MGybesOsVIYpChTR59V+SmTCb3j3pexGBgOlWhCOK/yVeXQ3IrCOo0mmPC5pNOi4/gkYpLkTEn1OBB9GFep"
    "JAZCv9Xz9ssSzQGSxWW2ot6nKKbx+7Yucpwt/GoO+FzjwNOVTZUJxdPesuzIfwsZg7eyQ2y+SpLzH01Gil8OOVEkeniCwJfyWXSe"
    "scerMuA9/WbFU32HbYqZ1sA7qeGhDkEQ3Djr4QlSR0hTZzENmB5O+gfnjxsSHCQyfY5WP6eKjefog0Mo33QAqSbv8fwzwdMTI7vc"
    "OQU8sOIP+QhjfgHq6zQ3eHGFSmiReb3SiWyJ1DV5Y2avGqHRt1nyOwbDHJdgnnbzd8yqrCvgAOY6wDj9QUS3E4t4FMxhKI1qrhnz"
    "raqQsVokSzt6JGXlc037E+Bnlsd2cxpBvwbpRroRFSF7U2bHqi5fjVPjh6D48ueomBr9iz+6tSqwN0LVzMBLrF/dkXvyomJHCDej"
    "EpbT3P3S7tqHX+WLf59BYdxRcqg6DSoBt4Q+UVJmbdpUcKb59F7bradvFIMHSCz2IBWZcKHIogQ2u5Yqy7PCBSe7C+iAXvweAj01"
    "hUelAkU3ps75OqDo9agnzmRS04qaXCs2pHbXDjQqm+kPkxq+9RlUw4A5zgwKHQd+YXWu3F9SiRV5ELA/zxYsNprjsJ7dUp37rMzb"
    "4cub7Cp08Zg94Kv8DkwBaeO8Z0nWL/lSGc/jvF0ai78zN5ANs5c+XkfyccufFEa3Huqd0lmsNrgeIrmIUVhl4FGni3MsOucJumph"
    "6HRehkTqGk0gh/2RVbcddCpMbFoytHO/WnECM+qNd8+XRl3PGd1UsdRlT5cSI4h/HECltmfJmFe/j9rbGz5lbKeyfnazZEPOHwi3"
    "0/PuHulcpc3wvtyEcscNRmg1VPjtC/DoUTNcKvjQSZ3KJ9asiH4uh4aLUgZ+hWlL6QsRmBkir5OHegv6rSq5+Uon44XPj0RC8YeX"
    "o8eLvsPmGSYS8nbvLnsLgc2fxPRRvNyG/wKMPx74PafUqEaQiWuVLBOKQV6p7nHb9GkYqhhyn4reJ+lPDQVNEBfPaB2CS43/cTck"
    "PSoqO3BcY5EwdkcKevBBGd5z+r+6Eu3O1UocLMxuVqKp5YEWdIlIakM/Qmt+DD/EJnrOjlE37CjAzyTEnMi5wpbhNvE0wVlFUWGi"
    "Qlvv906F5knrovHoXca62lIbFTKUDa/3lRhxx6Z4LWbeRgswkMYFLaGUw0BgkUj8f/H3vsx4lHgz6T4DosYoHr9xZAJ3jJvAg3lB"
    "Jx3KFsVglvwYcy6BPg0Nx8kjRO36KN4AypWfbEpGbzOPbl5pYHcOt2PTSa5N8y195RZyAi0R1zJMY1sD3QzQATFEO3HCRVyxswKp"
    "aGMCrrMldocbak36SdkuxGpAJgoaSGtXYb1WebBeFvEsetDuuwDioSNaHreKl2Kw6F3PVuXMvVWEJnSMZAu6pfw75MVe+BHKdikC"
    "1C1ifEIxLY54ScXKEKlR34vwhpybYj+xNHb6NTszjXbi94HDWl73Zwl0v83CuDcNE8ZVK8ayhelTk8xjZdBMQHrv4q1SyU36Gm4M"
    "IxIDDv35NpiSFikOCfTRWXpy7aPh5HysJla7TmItqxj4tBW7gDCM0C/V1mSpSJ3Gy6p8+w2s3tSPQebxeaZVx7mZWIuFTmz52jOq"
    "jERvJ2dz0hXtOoxVPilOIl6MAJweYZqB5pYl9vUx3VkNzMKKmoNVfMT3iFRbj1nBaTlZfAofoKcbdC++xMKq95ONBCCPqSV96t1X"
    "1FXHH/xXQhD8kfWdm8AdgS4HI8vkEjkUAbksiwkHA3pSqatkfbF7cSM+iKkDjcuCXAosFA+ugP7eBWdY6FkU8Kb9gflK13eFatVr"
    "CFJhs6U654WsC9AtkLD1BlnwoJS9KKpyvV9q4ns4U4QjkfQ3gv4IgZ9qUvZO5oOXtM3tsQwf/EBDDB4PUwhVK6yw4ZrjzkUQ3oyM"
    "5at1LBF2vO8O0cbVAPv3oy8oPhVyWdHh478nKAFqw9GVN422zeQwSBywWgZH78MuywhCD6naw2l34VZ/s5QbUf9jwxs131IbIMQm"
    "s9BjunNM6bmUPW4UwsMc31w0zI/eL04YRlmtEXAqA9O8M/VcxZ5ThT4s5082rrA9Pg8mzMdV8+b8bglVk86RGejO9bFhHTZJRg1e"
    "avItpbah/fcV3efbusmDthctgmuqKcpWypQGzpBLQNuv70Wb2lIulWBNmcnoUArtCsqIqGsT8xAJLiK+iM3yatyjbaNyy+iGgse2"
    "NS0/Bj55pjfqqUZ3sGdObgczXCIYog5TkYM7yHX3CQ4p+RQWDMVOhDGiUGfYJ0KaO+vWNqypoyn2bZPxoVPUrBWGZ0QF37J1GnWF"
    "+KXzufVxz9DR+EcO3+WC4jkJ+8tYeAUxaoWeOcvQKFS9KU8AEhPlIaxNKIgRP9ck8KwPlEOwHNsV2sCOw6X8g/kyco+bCZX4evnw"
    "wn+dRHrCNi2RnYe+LHKI6kjgCbpWrvqzH1nAu1Lkc50CaVF0f1wsxaM6ZI9sZGEV6sU4dBub5bnBV6Cn6yDQD5CU+n9u0dAnXU6P"
    "qTAD+8wK825pO4LxfwZFwyTBquhHSU0LCknv9Tyvb4URdkRVERshxB95TN86x3y6XmKvH7hh54r4x1xC8WJBm2B3liU/JDCOZfzK"
    "pvbkQuL4EtfR0jD0Enu7kbwzQbDi7ek0eLf5/K0EuRTP0PtxYit92Inb8/xU0ARbrmijMXMbL0S9me8UxYtWQHKniD1duOBYgsSh"
    "cosIM/nD1LlagKBde/FGYlLrYfUxfNngPEGVtufpoKbKQwC9spD0fMUh9gy5RT5CEpZRg73ozv/e1MOS74iVrdF6S4U7q6lEs+0T"
    "PTbhA80s60x/3uZOztAK3pzLf/FZoPGcOdRm238CeuzPSt/VYiD3Qs2rVr+y1KFf96f96vSA0lYNQgCrmLo+9cC1WS6BeEdPlybg"
    "7unsjJxcjC9qGduiUewHAmE6GXZH1O4KPv5MsE5G4aI1Q7wqFigczU4IEHfQsbnvmt7codvzlTBCAkLozrXLxmUhZY1OicX2ZJkv"
    "Du281uR2jXPCiQw4Km4ZQjxUDoE53RtvpHReicgwzwnsbwFnNy0Lc0CGWZgg/OWtVhkx/p/JPVBMznlBPFYaB3qVo3fz6F1ZIdZe"
    "midCDBR5GPJYsa1QTKffAhKWsSeezLSK/0YEk2dcpLn0D7GQVjhZyIH+7PJLNC7t7dlJBG7C0kaF2n3ljPK3tUO9rvJeYlCrN/pZ"
    "dz28ig/3di/Fjoh9Gq4CqTCqEh5y8HCAWzTYRnv1xz+JVjBL8dnbQ3YMrR6iGZEUVPMZAA1O5sO9IlMKKsQwraCBiPQ44PYYhbiD"
    "QYVXJihOB39euIEKcmPSqbLvYfhtBIkXX1BjY++Su3TWQG2plgIylRNXDviqlz/QJ9X8qbep7OCRNI3fuE+Q3wALy6Q+8kbS/K8M"
    "9tE8WCnkDG/O6CgUd7ShtxqRIub6FlvPKkaE32il8ejf5fQ+7m1HUr3+3Z8mUhx5tR8nbLIzSH6GxGz+HGKee//nQAvyiPsu8qUB"
    "nVuYsZM/U9U4e213uQ8dwJTwaJEHQD5lwd23awku23aQjAc7zetf7t5CXthRAjJp6o9NkvZltd0jIHvxqSbZUZx9wY9VP7KCf8R3"
    "/1NhpSAAqVgr+dZxHMPTCKj6koy74ZWfmB8/dcZ9piy3PO3db89Rf4VwnU+i9Cds/tIwB/Fj4JFr/5iP+qHELM4WMuHmjs1mfCVO"
    "3anrjPn3m+uaKsB3nxeb5DAI62HgaAW27ccEj/4CQJQwtOEBGQ99n71q/RGjey8vLp8vrRvVo4xKg8zCxbYU9o4SyMm2JHjqJ7ew"
    "TFoiu6cHK/O5a985geNVTC9vd5MQRYXG0lLCgHLTmEgOetnp7DBpyo72dTv1+P7clST5MclOcOD2hfKuMKGIRQRauZZL3V7aI4Ho"
    "2Hso7D0uU9ET1eYLy4Ry8/OLwgPxDMAQ0xCMtOwn1irYZW2ufjQq2+YnizaCEXS8Rz34UojrfgTritoG5xXLvactAmbbRi1fIgn6"
    "5L4oclC05H+v70F1hNoaolKbCuYf6PNes+xR9z73f8kYKuHPU3QgcoN8pSNbj3oXzHuchTTHqpVxyQxIZJmWLXItKV9GgwGPDxXe"
    "npXMbGKRo+GIBO4HCv7cVhAJLjsaMTzqP16KDYvUgJwJJhO4ys5EZMjfjhtJb9xIEIvdBXcgVzhWlQizM3C+iyMnqOX5h3ich6/7"
    "F1GyWTfxNzp6ZTng4TdJuGuj6ibM/+wC+UkcYWNNukkLbcMyyUOx7PqifgeYjj7XhigtDOcttUyXyfueNFNjlybst2pI7BYQL1kt"
    "QqnwbDv2IseEh7HcbWSVk8Mru0u/uJw0jYyQwTZGolhU4rz8wNKwTCOjFuRycRRUxZ5a5go+dN25hAiSAR/Az0/4F6VCO6F7j0G0"
    "dQMRNXyjWW2SBRgttMwewHh5M9ZsM0vqQIG002nIEzJsxIa256od6Yt2aKEAPXjN0ext+Tc1UgmAiA54b2YRpLYq0gebnBiI9gYk"
    "X8L+o5+fRvpPKWwLip7T0erPdhTx5PthwbNN9MVQ8iVHqzEpd1NrW8Jw9n/ZFgM2SG/GfGkFBe6Fbt6/hEfZdJdA6Bu7x3AaLEHn"
    "TsxiVmhrjLlyck/83VKLmhxwKg9+TozmVXvq66mC42bLi49Grh3iJqiiDE27p9SEh0tlflacNfZ4NSfZKJ8+rYMLwWJPQ2JpT6Ft"
    "hpAdp9crgO4Arf3cWBev4fIdS+B1wbyE3Lb6gXhnLtP+0cTFoUB/5U1odiwo8alAiwae0q0LHHSV3Zx35YbV9MyOZ1jJk/jn7AL7"
    "CH8HxyjPiJV8b40svcNurUjCwMzoaxynG/1aflKGXxMeWLQVCVPnV6w5iqtYStxSHPUerbYfGnPehra72IbNVqpWcL5YPRZT5WS+"
    "qYJuMzBQyktSHXMjYx90I3z4plU+3BAeFs+MZOEBBpKeG/qkgsyV0lTBwRFBB0o/OskF2DSPzYdHPG6V2f+TQ2Jv2lzU1WqpYc70"
    "wBRlkHWE4cbEbPSlYPbtgeUn+z+BIUctrVNNXxQIuEIGU5/krK5IMNRrnsoZeSb3p2CMomv0DozcQuIuxW+1LOGL6tJ+w/z1/6ch"
    "aS470IAziH6q9KolwlDGuvp74UNsBxKxwtsBL0E7ggCwo2Co6gVdJDTT0dv+r0k/Ey7VKGOwKVt5UGbxtcmwmw830kz1HilSHj+0"
    "7dtAO/2cmP0M1SsIS4B0bqiWDwhuRvLYDUqu2eVhHuEATr7BVyz6YY2h3pktTeoh0RTPArT174yqMQbKzzXU9E4hFVKsrNIEUNP0"
    "tZbFhQpdlU0Cf2BYXTZ8hvBvwaxgx8E8vn6B+o1RxXv5J3s4ZiQdFMrGb6QSHQuqqeCyJeGcYMWXvKbZ3cF2jOBlqbsmQylXVPww"
    "BoshZ9w0ZLuWjOBRtzlnBVx/ESGXUFYQtsnyKfplL/3pVlfpe/eL7d8xSVTDdIpbtpslnHZvwUGlAIUnLXsYWzF0nfOekWsuagsL"
    "RdgbsYvXhdj5fVP1U1Zo9e2YTGu0XOMYWOfG3mkWXVpZIyX27Pl/JEgZ3/6LbVdj5Mq0rjDt+LkIQppNE1j1BBk6ZWdLlIIzpUtn"
    "D3EGmlJI4kSyrhLkLA5AFSbG+l+24VnGJb0JjBPjI0aWoUApeBqRQ0RfWpgIEnvODYI9yFCOzRjqW5YIhqKLMEn+rnNPlAYiVVd0"
    "m0zde+DHlKArN1Q+3DuoND3zAkdB0onY7PORfTQwO6orr9IbLdmMaFP5b1eggf+s9eL9MBkhuGCakWaRT8dgqS1yH4Hu4FMYBvG7"
    "0y78/1ogTlcq13lqLHh3jGbmca6vDexIhudcjIRy+m8BDEri9L9IK860WxDD15YuKOgHWcfbijnwM8Jd5mfz2RQfo0GvWJOWqlFh"
    "rdwt813CHkAbapxAOr1YW3B5kn28JhKCNO+ihFbimHRlFFabJGBkS6uCs/LmgiJOKv0FI9n/vopGTE37aY02DyoQGXaA8SYZLU4t"
    "X8zD6A0tLbsFfG3JbxPBIlA+RCdRmCiV13HH6WRzxzGhQyg63v+fy7VWr8RoXHv1RA7pyzAYHiqysmwjtBRZVKfKDi6Gpe1OLfZJ"
    "BJ75gHO02gSHR08Hu4BERgWGBLOi8bPm5MN+FWV9PqG8Qj2XhjvOtXS/yxeyxHXlM9zDAwEtQllW+AQCCvPveOYqY1pFt2/Oc9QH"
    "4CVvJreubsoK4d5XPi2Lqtzc4x9wTof7z4kmmz2RARYZPwg9Q3jUBJXc2o7cnB/SW/l0dkr0XP0oy1Hsf6az3A3Ax4CCKz28Q4Wu"
    "JFXYIbPSxzRSbESh++g8gIaKr2gKXbn1ddhYcdWZuK1Zz9VmL7by8fyGRwX3+I2J86RGFpoaLM4BKL8oreZ6VL7u20PesxnRbuyJ"
    "J3qX6nvibWLGDo4x38NzVH/c26GH3gCnrOOkXTrTLVzgWnba1yGwlUcmssGQQ0PvqJp8+jBZsfvtxJMqgeFo8H58JtmOZqFBbW/O"
    "lrdkTR85lB03gLpQ9fAW8HWn+Wp8SLS8gfYJyC6TxbEMnY4qwYBX8bcsupOoq4OUOnAre/7Oxe1wSYIT1X/SLWeeSFkBggLUDX+P"
    "cIgcm3fEGBCVFg05KwusDm9awowaIzobTfCRiyFFH3jXPxaBiNp92EyJkLjZjjhKkIokH1spTPMZ9ddiqzUQfDvF4ihArAUQaSSu"
    "73OEeVgtulPuWu2y8X3MXD/lDzPcq77+bBbXfl+U446EgFge+9YWbKFY+4iOcVpwpnmd2+ROoIAjby+xVmD9GBMu+69859nKIH+V"
    "H/ZSnq3wf8l16di62bw6umzUiRqlrHeA09FFHhjIbruTyfGZAjDo4ALD57/8okx8Cr610Ld52a7lZTzcHDCmmeL5ButM9qkOlUhM"
    "DEIqNxsbMhrGdYYTEYBYTnIEAIEPC9y1J90G36eJhnYjMilY1TwYNT9Zzk+YlKlSzqpTJMIxV7TPbFf2ddkLHJJF6vWDvmGcHBpw"
    "Bco7/TJZB2QFNvXUhu6w73U8+KYjl3ujD1OVJ/0S+TqJ0x2LoU38CfOYlAlbB2EwN8qN0ZD98Tw1jOt+igz1R9wn5CLW2yU+7NoC"
    "3a71q9N7klr57l9HWzUEIdcEZi0rRABwQRd7Wli7keYDZTaD2hnqKaC4ytpdfYXp8BEff7DFn/C2TtuMLP7uPn5mwnuXlo1ui7F9"
    "eCP+oier95KlroL94hZovyLXKdDnSf+bxnSAlIga4+46rgLaW7JfeDvcY5wlj3+AODKABhuEgawE8XUm/3aJpfywEDK8qz7UxYGf"
    "SfBVDkZXF4gg6UYBMp8lBLqfQcvEVunl+RnIjFRdkMjHuT4eaEP0XM60vEmB4C5I9ad+7CpglD9irBtZHbt+iMxxj9K+uU/sKN4O"
    "dWzd4xVvxv/5lK6Caria17Lc1sKWkdCtxy+ODHccrRsvLa02T6b7HcudwC/nugZaJOm7hmOxB3L+MYoq01i0n+fuF0JKNdj5oUyb"
    "+1ozY90Mlw37I1gfnqT5TQhuscrCbUpZ0ZZTqO458YlAtCO4+/+pu2ShqPvIAmxIl1645CM8J+hPM71uH10m/PgvjTIwDh/6YheB"
    "dy6V/0/403vJEJ7U9FniPUMkbDb6EjQtc2nEWhCuXnYjB4b0vGQlogNn9ZflxJcoYX6VNiXyDexqJx8c6fwNL/HkZRoiWwRBXi4s"
    "E2JPsHTVlD76uR1O/hfyf6bBEPZD70X9m1CnjUzyA5HPJzqzFDTE1uxNnYhik0OvI1aENr8zkQ7YUzW8sbphbo918kr9+X2kV34l"
    "Nct4sJK/XfO5JL/8s8yyHrl/ZPhPB0RyI26rR98u4KtrnVWSfvMJWfyfC20AkAUaUBtvsUBhuVUmatWfTDHUS4tqHCdtZVZdQtrw"
    "HW5ClxoejIgCwC9cMfCWeaQcQvMShLz+LNprRefQiCe/bPzcoG35KOjzjHq9cS1TORCHAvicA/VMsdsGKjnlKUhroUQdmTmbqVL+"
    "GzU6FGx4WOpEUW/Javcfqzj/FOT+Ne1XUe5zCoKZOVaL14VuYBitB3ogs///ptkijy/koypG8Q3K4CSnXEySjo2FkiJj3T3QpNdV"
    "qi/WzuEG6DX+O9IGQwbvXh0tJBorrVd9Czj33hy/LGRNBQJfP3/4oljeeaDbHTzzfGrgDqaERioo8jh3yyg99iSn+DPbOkvvSldg"
    "k/WX4msut/XPRhKLmnvgQ/igBvQNDI5Fypm5a0kWbFq6c9HhyGxAYLSpUdUuoZAle2s1icFTZVja92YJ7tQpDKLV++dlmkcd6CbF"
    "WT10Uo7AKMz4ibc05kgKU491lg6Na5CfGUvPke8hNj/gxmSPAm9n2KW0Kdx1l0YzrMGuZtRgLQGGOtqrJ7NfqXEOvc4AIBR+5gwI"
    "jkX/Ww15GYGRce903A4IaZIJdj+kjYX/+jR8l+naJ2nrWGEAD/mBAFJqGHW7VVJin9KSORfyZLDbS9U3kdiujniUwM3p4W42MUqi"
    "4qr24owf73Gvu9w3O+IRHG319UCdPa7Zmar8Z5PN02souvbpdSDLkXaKhX5qh0pi7Y5cVkX6sUkDTsw9q3AUwLad6vkxXv7STzUg"
    "LgDrr36GjkbbtzZ563xXeOnNfJ38EmUt/NXZpDEMDiNgE1Z4/8Vp4tt99O4286M1EuV/nK4hk/2sfasf6reT5By0LX5SdL3f3doa"
    "3MhJ2VafXo70OnEQnOyVH+cml1TOZ2YQbnWGciYUQVfSKtUJoODv/pZXZ96RDg/lgAqa/8/KdOuiXq5Hwq2lOmP9bbUz5ldEGftY"
    "i4MUtUvjwMGOb/7Rx5VGZEIclAOdvjg5AXJN2h7119lvvHybZkoXQ1VA5+fs0oU08GriYB/2vN5lJylNHwbPCzprCS7brTWBGn3J"
    "wrZ+WUFo0zqNUSGRjugofMCMKXN9Ers4/6/UipHPqKuYP/vazT8yT+q41dEFJP++nLjbuTgMDyI/kI9l/NjF1YyG0UfOIUEH7dER"
    "+/gvQRrhw3t8X/LS+jBWI3Aa/chcN/yqqJnxg38NIUTYjQcsQxz4PKbeYU/P02aW/djtIbOUGm71GoPoQU06VN5GN/jxX/P/V9FL"
    "wrhEs6AJUz2o74zqxmcVRRaY93m7Kq2KS1qD6q8hqWMXKHnHshvlE5mGZcwEq0/VsNwdEop25qbtN/887BQ1EZFQNXXu9opfMaHL"
    "c771yC3GmbHAViusNkf4ueBwvkgNbnF8OPYsv9RdrFoFf/yZ8tss2Q8HHFpHBrsdR3L6HiS+aAuS2i2bdG9yOkyvuRHRkFJ6CSTt"
    "jPn8fuqyunYFvH+Gw1XXEJmyJcrH68OsJ+vT51HCU8roetleacmaQkiNFNdHJLyehE9a+VDzShDmi85cEyPs12VM8PNMzsV85Z1f"
    "OfKK22t+KOcR+n/A9Ni16AO8jjgQjMjjycNc5L8VvbSFZCMD1yNdPoOnIBzWQZnWOcjv563RaBmC1VDyqsKwVtWD9YCYVsosC1ks"
    "K1NenCs8tlH3oxFHMG1+PaVufj6Da26eXHu71XmeALgvxGEgURQGwA/PSPQThCIaqupYNI6JgB6dW2XrIaXiYgO/GsoDfnjFZ4gM"
    "rRy1QuZDdtk+Xivk/Z8AtkYjpwUmfcXyoME+iO8ejoEEmeCSCI6PtJdoGpomf2oxFUJz4yDKEmpM+g/Aj8/IG7YQBTEV8X/pt8l+"
    "g3StNutthjleQyERa5iqKN6OFyioRzWQvm/tDJnkx3pARTekGt9mQUD0CalxLhyrUy6SPN/EBoVNI+ZSkDVS5OX7xUP+NGHdROUJ"
    "ZCEbp2NjK3079SyX/GWiAOy0aE+G+6X89WpMGgOM4bPzihUJHdQvY2bPZIX6H/Q9RhxILkToBSCRSJY4JnzlIjRVfXVEnlxfdUhj"
    "91IV2d9j3foxb7wBvWOpmKBXkpY0uMr5YdiX895bB6vD4ZSO2OgrAYoYDQIUMpDzTUUuhrRfNIQhCPFzRYj3yvT9sI8XCinYrddz"
    "w8uWT5wFVMAtoli6F81ShwIoR6yv9EPjmtXLxDENSNIBM40oPs2Li3jT/oab8QDF5ok27uK5WZDQbSObsWC3TaC8NRwFSJumHU6c"
    "rhRyOXhLHLEmIo/QgJFVx0T7HAN4x/7gWCrgo7Jy2alvqP2Kiu5gSVjur2E3A50hh5QmPR4PfxpfO3Ev/spsjVhh2KRqcM2c94g3"
    "miD7ZURACwhOPdvXzAe8LttY24eNx/YNqfPP8wttZNPIpUZuN5cIV1O6V8hjajs/IOUP+EYvMqcTcCTh7kLGjJslfBalhoEo14y5"
    "GoOIjtv+97lVKwLCPbkcwlUS20YpI9xvOvNo2d7RZsju3UxI0pIQkvq0Aimu2nrPdH0jwWLRcrs9871O8TfHXEJDDejQjUJ3ycbZ"
    "ykS0e0/87dNWhZ2n1iBkOm720Dk4C1zEXW2TK0Tno2AA2cySZTt5K0uAlHSj63DL14f9rNBLQxbGd6PPSiBIkwjGyHgodSr0nLW4"
    "rHIW83cSrDkWd9chPTo8xeZ12JG3ITrrggaEg0MZjRvMkPJMXECimKaGY58QMxahhksC7hMnLUkOgIBJ0bIRdvNqX+WjP3ONCckP"
    "Dk4vTZttGad9wfNZyZKTLsGuPlkV3mJr/VlocpQwFcGeicJKzgQkmCbKfNPLDXxUN6M5XT4VrGTc15qyNhAe5/1wV9IBvWKc0afs"
    "P2rlGxiZXjTzuYd9ptlVDhkYGgiiBB01DnnMGP9Yj/JBo6UpCmAj7xBF9jOO9fbi5sjzvQ8Bx5z/PxQdfMSb4aXLwou0vubKHfQq"
    "333e9dHRnLAzDaK5/IXxoL6zMCtP7rdIYWRrIcJzoLAaRYIWkUAY5ALmTeFR/uNmDSgCTjmEveQoSHZKYBRTHzzPD0vvZCMis+Ym"
    "OrC7OD4CPoRE0yuBzQAmZLYRyAQCtUe6fI/oouPaMu5Ybv5ajcQMtlNzlVkLMZB86IpjMcGwIuLCAdJUNbviveVyjfHluex+Xf2W"
    "QXIRVKApCjJrQwGK4bdcgsWXI2xZquTBteyh69AfUiQKjCDRbsae4etkJOWskuUByTI2zepQOmxBbE5rwq6KPyoIFscssvMEon3d"
    "V8KN5tVFBTRnu/XlBMw1d3J4q8fOdG8LQgwngldcUE04H0Wocj/ppHcHT6/tWghTYWz7YZXF7GpfV49aTrBDooYjgHPYqFXiVc0s"
    "USQ2OajcqlssRkd+QEBp679KPMwwTwJqjxiPK0s0NmiWJyw2IHefLMWfViASR7VyJ3YBVL9OU0If3N9AzOei4g/wO6Bej4ppFhHn"
    "NwSh0ebyrk+cQ0gEwnfvQICn8DR6KhdUzjH1zdWExSR4XvriF/viGQWq/W4HTW2DTiisZFjCpLN894wfgwvqnaHbM5jsV5iYsi32"
    "zCvkKILRWevUpzTYg777K+91O3XW/mzDuOZkKawBmc4rNv8BInECagN79974mD/2GY6LxsYa5fQjyWKJDhJRxKpzh2XiJR1uBoQa"
    "IleXtdYD/T4G8yZYtlmhi6J+sOhd1F6w+jdHbbw7jhXFYF3J8fLYr8CxdLWpvbutGYc6bPuikRTwPmT+US8hLwrEOhNi291mn0K8"
    "16N6NuBGLlGbWkBbvzEoOEBlx9Xc6pXq4+VmLyOf72+/HUunRPtKUFgSKnh8gH5B5ge30fMhSKo3vGBPw+CsFVLWaAdQktvcdmVf"
    "KT+oEc1dnpIeeRyZGVsEG8mCnPOHnVLkkcwH+YO29J0D2RpH5Wq98Vq5g8ruC9fC+cg9Zc+S6rcfrB/N8Vgf65cXJ4zwqCiynyzz"
    "8BAJHq+XA1equrkBqZa9oEuZOS2J4xcaqWZsSAgRagAhH1SWI4WBNUIP+4YbrPjntaXuh1taZ2wgtoMAldyH7QxvaQnQXilUZgyJ"
    "GaULt1NtvNqGl3oT5/W/4Z3VMmbYSM26sq8CltNqZkjrMDOeAQEZO0OhaUXklI8nIpvA5d2ZaAtBj+PNIMpM+JL5HkC434Aihamc"
    "Ryqts38e35bjeT3klpJw0KVI7fICBmBukCRkdfeRWmqISaYI7g9JDVXUhQt6z0qQl+WMM7CzYplQznmotsY7q8GA8o9HsBD72fHQ"
    "v3xYRSIjYkBb/ECS/+V28dbiiZWrVRhTiqif/DqQvGStD6biRI40FXxh8azQM/Qn1ohNtkCosjYiExkL0kyYxtjmHSXxT/NxqSLW"
    "mClmAtcQ1avYHnTN0Dz1P4LHco5DUUgV+XKNWDb8R7uhv0m50cExSty14j1HtjMCaY4qTQOJsQgcanlP+BlrDsMH0isXJnLEU5jt"
    "4ynhV48LV09F44isedsoo22mun4so3BAA6JeADrp3+AIL+9LlQXRruJFaY4P9QwggecCJ5W8qXCW+8oGx0boxwS/jBpHkrRPRYNC"
    "PUmXlO7tGZqk6H12QKZYT6qeg0Ks1IjN0Db6zHiWunypHjvvg3/o84iuDFlXUsQlD9M+9ciMozrtgBI4BPu6HW4lLppqxXtjNp5O"
    "PpMoqPcUA3o/7kHLhfZgtnh7OoDD9z2pGp+e9VSGgbrfrhgowVQT7BxBtWSmMB+oOJX5FpEbM0cEeswu9KWz+HbOnkW0itcqDaUh"
    "EijtBurv0XOGeU5HxdW1/gDREJyid7hTb7F+l49+wkFNyZzWzqM/HI+z6j1BkPVq5Pu6pi0JGRUpI4ODSGBU6p4MG5zyfseQW61T"
    "pPiEd5BjX4LrB1oQLKKuUIl4ZuGckS00sQzEWoN2unTYhJBZgOZDpizFcmP0dVe/8mvnT+cSU3OLKwp9N4O1JufKZKQQU8oOWbED"
    "FtrVGJw9/O/ieNlmcZcZN/kCTshFJ/Krh5sLQ1XyjvOfwonAEpDVGonzP2dTCRJMQ33r85svxjCg5G3Jpm3gXjef9nUh+zm92ozp"
    "lp61YWPtdjHdAL38UEgjqItTNvi5KEPk0nflDs0Uz+q3Axje7B6M8Tr1MkqElTrFNgtKPmeDGMMqxx4JKO3zNq4ywQD6VGLUfTuW"
    "qAtVGvbuIRkJ9f5N/mbc/1DBvhADrgVfEw+W2fwHuVDRjHJywBXZFpwvbzXUnZV2rPxnRHKp1KV78bNHnHgZ26dpdt8iJZJ4yM9K"
    "/jxk/B0oKOeyTRuWGBFG2XMmxtfU57TK3BqCxeiczNpLGh1jXHXNE9ZYglX78gHkOWdF5nWxbD8tQAe96iI4b1oMkaxs/qHTkjPz"
    "2kduEqXieENvlBzN7U5DiUOxRhRL8f2Y5Q+tuYD4i9UDsxNuW1y3squUeKosUu7jmRV+pqJyFLRMIC5Wph2m2MTFE+nIHVlbxwKN"
    "Pz4m4Ow3k5NKPBIfvXA+0F+mgvPs6lKgHdoBwz5txcuSXiw3lN6Gnl0Bn7LeGwMtWMi9Jk973mQf+gKCRjMP+HpwUGkKkRvs4Qdp"
    "tBfKZOpKY7fMtaoLwB4GC2EBYgeifDCWl9ZvyHIIK5BfZBbxoZv3+W2FfdgfjnWNWtNuQJyhcl6uMgLewhCFLv1A9dPRlIuK4WZ4"
    "1xNXgMPGLknsScoKtZH81Wz0vd3oid3H5fPkPI6GHQyMJkW/mnmeDmw7A6mNkvMz2QvtBxY2qLCYPCkO+5mYg/EEgqG9hv3G0iKd"
    "fkM4ngYKXF7KdgH9J9eOJwXjZIdRoQX3c3x1h4K64yCPFTGo/VJnOZniyVFBGfgXhekiKzh2SrE1EVYROERUq9puS1BulWrqomZd"
    "x9WJXvXpY8xh1lG2di0hwaLje2wbXUBb35gXnY4/vm2lF0FDZn41zcJkaTztCnAwf2h73xLsr2HxRW0jDwPKdLvUe3pXsrSUtZae"
    "kvq6R4zn9fsK4z0PyhtnKmzX8xB5oDWM6fQH2Xc4VfE0nT0m+738Tbm1ykE4Fsnet/chnd+3BvirgnMVc0vb8jd+1+8hqzfWzgtA"
    "aFqxdoskVqswcDS48insHcRYOv39Kkk961SLSiEQrwfjkJzZdZKCggIBrwNQACFz89b1UmDrqLZDxPLd6jn9mzXelElo9zFFWBJF"
    "vZ9qzNFjtbEH7BgkE0RS0iziFRbkjqiCXPBsHvpmVBKS5PxHMip09kKVJWqTJcJqPLgPORSzWpN0WXAV15E6F4VKApVvW1IbT/kn"
    "hdQNN0/wLwdbK2uFpRT8drkQ7GrMPhkP0/DOXTmamro1NgL3rOfAF0TQKXP9BUHOIQEOq0c+k2E9q7UHLhSZaAD2QUlBB1TRBsfT"
    "e0dDOTMCcQD4iXZjQ5B1AgYSupl8lKa7YA0eFjv4n7onsI9bG+jX+t60oAC3T0U4+iTEDB50ntqP2N1UUReSlDZf8TfR+Bu0ed7/"
    "W7NgjaqrSp47vRdVeu7QnOzRRUUFxWOEgARlKN0XucVfkCTK45FrLe/uTWZ7g6bpTJbA3lQ7y8mZgfpRpDkHiaGSuSltGjfdmFTN"
    "2EFU5xdzEtl/0ANXsrpHZ9QRgvPKYXijgNV5LcVTr8jxFzS/xsRELi1cHOK6P9fRHq3jf/OQlhhqiPwhYA7B7lhwMSGrvFy6eyIg"
    "QztNGk+1Tm1MOHWmSh2q58S9YORoWSk84EM9wRVqKy5ND1WkHrgueDBhrkmTOYHy9bdc81AlvcdJ+uxREMQcYmBFHlI7X28GpgrS"
    "nsefjM8xAEEUxexxSlMFGwz0jSNZ85pEdFiS+Xrgtj7xBS1LpThkOHlgBOhXONx8Sxm9sX7xsSc9ugg/YY8NJHy20Cv9y7zV5fP4"
    "nYBzXv4hhXwIsTX+tYk+9TNctyajkqB7eL/J7W6cAvc+NTryihGSsDUR6kCkKbCoWSxjQ6NNairCGs5nYqtS3Sg69DWzZYySSsL7"
    "PqcyFjjjVEuzT+N/0MejjTfUVleOuM8KyIDwQWAkbnMtB2xwxmCumZXgVUyCTGGnbI4VNlpGq12YKLh2Kjvuaa1mA5n64mqXKwU/"
    "+82WEvW4wxE0mtSBjWfq3JrkoOpdSQQ6O1itdHD7qFqWkpzk7BAr+ANhh3IzE8DS1z4pJNTzNS9afMRb6pHfuGvrPY/Py3LtS0NO"
    "NF6JQHnsYg5E6OK9z36ywo0wCdOer7k1f4sqsUGgtqCRK+vmMbJab9oC1nV+5iuHU0TsdRgQcg0WEfBfNUebNTBOnOG3SyUsye4L"
    "V3vKZuiWvDwZ99vr9sKuF/qlR+pe2XVu86+iDi5kQG1IFgyXs4Kx/BfIYW4QGEBoXNzlLuX7MJDatpvQBWb5gcZF9KXyBPoWF04h"
    "7AXWnG/onoq91E4B+qbYWXR3XOeXIuiuP8mySHKiHjsSCBF61HxI6Y4dvGi1nUmjENK83BRiuKZPF9bjKv4LU1xXoVdLjbJQWllW"
    "kaIgJwMySnfqD0/aT+crcKL4oI5oAS8P0A3v+ZPPYZOW2p7SJNhgj0I/N6TTG+/+0ENpIgXPcN9Pi74KhTdIrf7Akf7yegXlXyp1"
    "cpM3P4K97ZufEfYXrbja5WI6Euwy89uzjIHftw0D9AvbdBd5EF/ZMZmJsW9RVzFvlh8zDvFdcFP1RxfCCFEbb5VZOGsWzd7DYF+k"
    "CrBAa3DUZPh57QhSaFq6+R+iULFyvmYtBIo5LXDZU+RrlfYhpDKFHYDC4Gp1l2rEtXPqTBopioDhQfAbCVrmqF1E7HTq+fHWcwxN"
    "ht2zJMDcm+KybFHCDE26CqSGjVbz9L4cxzwqQsSBYPj8trnQNCso0NzRguUhlf99dSW+ybBoMuUq1ydm54u7fS3jbNNV64FRSGIn"
    "NEjcSP0bKV4tUlIxYckw3CgXlTb8oG/0ENIEjXIL6/2t26DMRGarOGSgVLyEV9ZAqN4u/bjXyn8I4kQb58jJ0CAnNCK86xl5bhUb"
    "J4UsHcygYQ7WrfixZOA6q6NGSiHLasaYr8Te3Uj2EuOBvcITRsZEUijJ4ZPA9v+ZnU3mgdyur7zf9z82PxFz/DDrWDqtT9FJ4Srl"
    "U+dq3gO812yS4LlKHqdtWieqVQJV0r3kxuEoFjz9YiDM5ZzVKAkkz1/WZcRLtQPpUjY4HPgLaecR9/o9qQH9KJGhVNsdur17oESD"
    "/oA26v4yMKW42u6PxX4NMl6FArLJTIIeG5oM05apD7PC8iaCHCoeXgwnx+OEWUC5k3YVOoq/MWh9RA9PageVJ9Tokd9YVZ9+MOE5"
    "3dyX6c686+LXSN6/xAPQi4JDWVXBvW58PgSMRMtnUtQYNX4AGLPSGx+668qWmlHX7SOA4sSeHoLaeVOoDe7oZb2XwfgaK89jEk67"
    "8LBfyfn68n96TUky/t83pI/vCpBy6dlfOMYUBey7yBYIqXy/8AxQMyq9CiL7VayPP4KdDm8bM+ZxsGS2aJaZ0yqKYjwj8Bpk+gSb"
    "8unXX2qX/oDmQ6f2aGnUlLe+V/8lH/ps5iAtowVDrDSKLFGa9MAmM0rVflMN+6ghXnFm3tKcURHLMwerODfRdMNuT5ld1evZhhKj"
    "kXJH9RL/Nxr/80yOOyoAaENsHRmx+zagWwKzrGfrveIJJZA8mA074A9iJhmFZipe+iQ4rs8B8pVv6YOU44fCRKswHvM7D+MWhxKW"
    "XGl3BUMjnpZ51wkJml4IWrVEppXKAjXK3ZH2TZ6diyjdtxiXkCj2Jiyfe/XaQl6cvWZIjY793lSI5KFldQtEKxRwIg7ZdYdGHp8k"
    "T2fK93VAqk7VyRkvRp3eIoCSQp4bGhIkz8+nBqduZLOCPX0e3lEnxg/UnjnoWAQvBPZpc7AKLTOOpshwMzBHrrTenx4PufHBVqpy"
    "xRbapbdG6PQ7Z+AJjF4KXfYkfG43ilK/ennbwENCBc0XGaB2ONeEOO31r+KpF9G2Ma7gEGoGKPie15RMB01ek+RL4FKT8EZMPxJo"
    "+MsCEXkjplKvAPOiV5IKVmR4hm1+rYj9fFferauzG9kBYGTKvAemqzL7QxN7Ztpflb29o1taFvflI+qboVu2V+ynfeLWXo+/Dkju"
    "Eq5asV74v/qGcC109vNdRcTMDXXh3lQ6x9rjbUO6lADXbU2IJL48Tc4YEohShxVQiV4rNfbXX8k7kLwPZx1+lbpuRkdXA5BDgZFM"
    "7dvnJ+DlRGqlYvbPqbBcZnwBej9JjShCPGum4cn8P74Dr8GPweaQ3kKw6FnC2pAvdNH4kO7Eqybnd+QalxL7igdDBncHnYl6CQVv"
    "PX4fAElsaHMjbsFVOejVW1b2xtl5fJihMbgn3R89bVNwZDJeoPnahimFwox5jWM/TVzaNRplCxMptrzGhgMg6VIxEUK/wUJRJQAr"
    "N5QKf/JGFWALrqmNdckskjuyqpL9x34b27KDTtIoeRYuRqrVTLFJEphEwDAnohvA6zahW3+ewAai/IaO5qRT5X+EV7ygvzT1TitP"
    "Vsi4Rx2j9wHvzSponxVI3PkiKbOXNOw/w3CTmOtj0yQkpekRL8LJePVIw1thm85fxnU58r9CjKhOxIqF6iRQAZUk3Z2I5ScBLLWK"
    "S1KeY3/9LQY5XiEGnyapXWQKu9k8tlmX8LQfK8qZDQIIpgOKzZy9RFtAJGxPl4FX2xyAody4Xy6YkLHsoManpOtTbDSDc/GfPav+"
    "06sm6VZRc99zEjNivxvs0tZbosi3E6iRAXsGoVBOe+XUbIGxZoPWcg/AxJuvOk3QXjH1wqcYXMnLgqyTITwGpB7m+664xmYJSF83"
    "MlXC36cF+scqoGEM8UAclCes8uacX6cK/mjj+rBY9YtaOtMDXm4Z6X0Ms0MNG0CO47OUokB+7f5DNoWqompoSgkRR9KAY65L/R3s"
    "6HRmBw9h3aXPO5DGN1nSSWiDSwcwmfTKF+3UBrnP4orWL8lpFwIJYbZsyPgNYuR010UT5xiXKcKEh0eKv+rm31ApsURohrddLG5U"
    "q4FArPu75ojujm2P5VHJvBZhJpt3JbFJ0tQWOHtvv3SOsM7U9PRJdGVfsDnhTN1k2WwOvgBptuzmZ5Pbma3nQovUA7oNu7H+zsYe"
    "WNOQPCmVHvr3SycqJfVMJ0OosLfRTQFHlEbPJnwO/5r3uHaW2BzhPpjfCL4Y0MTIM7e/VfV1k+UYbQlnjJYB8oYYP0mU//nRibVs"
    "M3bleGwLulQNv+CXEEW8dxfww5cmV/W09PeqvrdeSOZ/fJfj65bSso0P9zwjqgO6ewqE8Z47lZtJef8GvmDJQ9B7dK9BmU2dDw4j"
    "BRB7HpX56Sf2BNlbYQ2z6Z7u7nbuIDxVMpICzuUIYw08k7xet4pm3SNA2hV/EBxm2ll7BDlKG4i3xzuVe0+FhroLCIKelQiwTog5"
    "maf6dOEpYl0LjbiBbNmYRakD53uNwwoH9x3P6WoVUmgi3pdCG2l2IaBdJH8YdJiUEa3xWXB9atXvzBWg3GPsUGoH5FXVjtxF4y4m"
    "jB7yMPPeBZONVEwXsWhkB9kcZK0PDBAbk/hFEg7abHZPLqsCPQvJzWXKBYkMxiaNTEyO4gWv07aba7NM+/AR0sMrsTpoytYLF/yJ"
    "y68j2gHiC0cL44fVEDluh2rej1eLgTqBKroPNCzV/NnjReBvF7CAqxSf1jVdAi4IuYcGnlQhETFhYy4HyBMbrepCWXNGtIJFqyAJ"
    "akwITLCU5Lp7GnKX6hmKE6Go18AZVTyBOusnnozYocybw+03m7xd9KSfeZyUdnK6ZacUKNjf+6FuNIztAxqDltWR8fGqANEYbIRR"
    "MNkTRvYBZb7fKiIn5WelW8ga85tADzULc1+qdOLqyPPIo6Ppvcsir6P88Jc1wWdxZJVKneukLiAxoN6mX6xfI6WcreDFTdsgshaB"
    "ymjaxNfB2PGYI/90QKiMlzdr4qZE1jqYjcYjhrV8+fQPXOdjhaPSksQeIMD771XBlIMpn10x7lMBu9J5RODMuaeC5T96ifyYCRyl"
    "fEPYB4pbjUEzGRMjrUZsGtK7OPPGqkQWq9a86vjAn5AMT8BhS5e/8HXevB3N8qXGHsYd29a38uFAJR9cPDA3y+/Tle87Hw46rp5m"
    "mkHsFWiEqgvFoRYPUX4+q7hZ/yZMCAC8RTZD3Aw65HFG9RjElma1umbG1nITUir0L7OZPoWG0MRvXjQfC8/e8z8KGCRpQ1m9pS1A"
    "V2DuCdNjb270mtRaqQsusl6E/dnQhBtQ/Ladrc+D82sse8ZFBNV+EXYjQH5PtEPl3ZUTq5PK5vPi6lRY287HLAsU8jlKrKafSOIr"
    "cpM686QmboPyFuZfUkm0GbmTjX6cgh71KI32m26EGpGurlHyszqMGZY4O7RkNt23sy6xn47yQdtGcIoHAEzwW346jypbvxRuvfHv"
    "vuTYqXUAiRN4Nb40oFdGLTw3d/lgrUhdvxUqz0JDfqH78pZXH7m4nUaRCGH8QSguza1j8JGFBJgw5c2FyOFS9bU5i+aIMuCIhhZd"
    "7meXFbGnUP92kM6RZVZy4PO4rgGf2HhvPpZU4x/F8tSGqlFVjiJP9Fk36zpaPwkacObwrXDV03+uBcUCg5cvPXexH389XOgCtFnc"
    "zPHsJvdvoO9SxDDtpFFW9vnvkDUK99vq3NAOKDpv3GhoieAIDD5Sa2MbFoqin645r/9QqdI+aPTbd8A60etYLU1S+vM8UWlVWMQY"
    "2m/21o3AH1eLah8aWK/7w1IzJfQbgJF/TRyn2KKLBUwTrl9724BEgKtYmx7QlbkmB62Zl9Pr9+jDkOaf0vA9Odmbrzv8cZy+BmiO"
    "o/I6Hzv36Ab1/Y+fqNrsWm+mn9Zd3gszXCNo3MiP98gpGO428fkeUlKEO09XnupRzoVp/4DRqaMysKABfCZHL53NzlgOrfaubzkg"
    "XBiVQx8jJFbvJPHLI8QWrOYuL0pdk7bD5l2Jhmn9NRnM3I4gjnSjeGclpRTsXsn7YZ4Ll2G5anVBdlIFc83C1RUIKiHGI8Jh1COU"
    "9KJ1SLS8ZiR83sClvhRNinXHEsj2Ulnug8hIrIuU7Je2+KFC7R737yZ6lY7PtzAsHtSZEKPJpC/G9v3JrPwlPIQhp3I1+KJw9HEe"
    "LMBbBgI91IEBQsTuoVmIQQ4I04ewtoyHvmRyYY0iiYyjuw0yDjey+beQFpPFph9tHcUILs2SaId0+aJ2UAmLaFgXedqZ5s6Jg+Fp"
    "/vQHdf2o6MnoDS0cKALnJCPxiOvgjiPaXCxBASI0AyXj5W4aM7Uw30FHWy7DX3/LbGh0+ITTks8Kl5UNfr7ZTGldYd5Hhz2j97ei"
    "UkB7g4nfvvLSle0M9jeWOVK5OJ1DCfhpWOlm+dO64UuF+NXfVDPK7gd/JTtn5YatdJ75rfcD5jWh4473NOlkcD2juMZB/yc7XD4M"
    "LZpTt5oT8mLE1RYdwGrjBmnv9OB33D/EdS74tT9b3c3/mmglH8ALWIQPswQjQyHwEwDDbnmJ6eWNAyUSFRaqBL/fzU414BZsjvvw"
    "gF3S8jtL/jnP1UwbHmJRWCXMXzoH6FaIWYuF2He9Qz1K8J9PeyQeOMabev1EzBPt1CWZmKcpwjnB9xM74RNGKKYm9Q286oOdec0n"
    "27pr7m7f6J1RPtb7OPX6BWc1n6zT14AQ0YHY/RkZNmWxmbKViUFSFOtJfVM+tQpCL4RD6GdFVxQiPc2wOmKa+T3hcwasp5quLxrI"
    "knH2Qgwvh+993+PFvzxeWM8HaD3McEdl0VKunFZs/PbKMPKf8gbBuMzA5G4/dHFkersrhZZ1buUFao7ijtbXLTw/dDt8ZW7s/Htk"
    "/8qF/CotcN8orUZVJYXnXXSfM1vE5xg4TfpgmCf6tTB/CEuiR8Sg69DKIC0jw3HpWmHUVrebHZ2pkawjX6jzz+3GRAyDQ4cyW/Q5"
    "MrANUaC6Ik7+Yn/y6bzTJ33X5hhM/YeqosLOh3pxQMfr3GrB1DwGykEV9ubcqaC2MrUjRyYlImXzrCvjadD0MTbYzPT4nACkm19t"
    "4I4b6PvrRsWZgtCYxyzfXVqKALNymRwVIAH4DTQxVlSX5ioH3JjuCIVlfBIyz23eAj2TY8k2Xss5i/7mv7E/zZoc0Z0NinBwsWrK"
    "QmnmEKb4/lnHrxIKwQ7C8LkwuO7tB1O09k8DyZbyn1f/XBv4LcNk4BSgbEdSh3kxSW8CCFuefot4GoNo4r+zAdcqdJFqQgEgKpqj"
    "HW6fKod8neYaYKL+4MHlBKaW6B9uhXLzyV+rWfdeNr8zszvaN5sbQCsrCjsZFSoTXso1YNFB0E/jcclLowXmV5q2ESZoh1msfWVJ"
    "t9mQ3Gx5gyVXTE6d/sYBYeH6K15QPBHubCi5OE7hNPnFQ+wq6y7Te+Wp5AVPja4GrlAAyE20Fq6jE9Z2hJjHSFxZ9aacqGLV+olp"
    "Z98I1NCpDfSiYqzsv4jEKr0NFJ/tY5RzitiV8vYaFMQ+yPhMaALYdDzMVTxyOHIq0EY2VlCtrK/DXe1usBHDkFkqF4jVnspe1gCk"
    "XOQe94imjWSRh+8AAMKAvba6FRYS1IUw406CfaFeiUaee9rn4Fmu7KJ1Ni8M+616tCcZu4aIKynk0lKSpdAy/5bA67CPNK0Xm1kj"
    "hLLktwd8+CKdBGJLyfHb7uYCtgxW0O2hv1Bbv+RJ0CJeJxkq9PxX49yIXUjMxf5HYAY/sMoh6QsiKyjsq0GYLumwQ2mtQsF9e9k1"
    "msPWHldDaXsS3rFFRs+EzAr033CCqezJ0c+2c/93lOCnBu3QV5I/STPv/WDgdlpit1V8BVSIm9aRmpqc7ouNLFPFrb9Lr34+6tcz"
    "fvYF0YoF1eJTVsmJNB9PkkUZiaBHFGRBWQ+cG3QcQWZOT5D5gBZ6sK8vmvr8+at9GCcxOok7zWw91lTjodD/bTiKRzqQikm43O7j"
    "ny6hc6ZzKAdQvJVjX0YGA3DZDnlRwJyRMih1MsZq7Qlk0qgEDx1fiSDD7Ilut5dGQszU8+tfVrm7c5ojemQTMjyTS+5+WUl2iRN5"
    "+CxY1PcK1XX1JCQpkM41B4uaBBSYEEteMxlbZoNUNN9Fe96oA+46OSFc0nEtc6QpvaeZfYRaRc6eYYXIvm+xaMwPnbyiuB4YFoX8"
    "ETqXYU3maG4y6q68hNOom3SUVZj1yStSuo0ym/Vr44WL79xCk/wQUVb99sk8amTlyfIYzv9bnmmBkHNQmr0ZUB2RfnknAuGX5W/I"
    "/vfPjuc+24PcwcjC449krIJ3rExqiQ4oKts+t+VEFeNukqPc8kuO6tke+vniQOtr0lK46sa7YsebosIDEPnouHSEuprkWdQhJ2TL"
    "8vDIa7RXCXbc0DMJI7WE5+iBMvAzqCbgfPzmYtzovX+4d8Yh+TeC7Ty3bLy+3svoKUhVgiChPa5XbvlAiSOTrRh2xeWe2zBvV1AP"
    "oa11TFsC02YEfOZoVrnScNjovRv2mZ70MGu0lUkbcfmjYYTcM+t6gokFlZ5mZD5EPiVhqmTtSZDNrkeqYrdQhBRhPk3cj1SN+Fgl"
    "42eMc3iLR8CX+sgGGiTaLh+3AbJ12nydgdd8bCObBr6vbM8uo8+HfECF6lgXrP063v4I78f+ADR87uxe1zje+OPav43YnMhp/OQs"
    "exnxAIQKrXC8Gzj01SUZCWl2nRzPj/nq3Q3HYY2++adC3SPuMWgUlDJE84u4GN5lgPzTlx1TBNFP4LDpMRvCqiYaVU+lO0uC1hw9"
    "CwS2AKg8MqisAjejMesgjnczb7k931SvhgrWw+/zZVIm5MGGJP1jGbZURdHvmwFInLhB0CTqS1tVsauVf2slk3LVFZ74UCW/IQIN"
    "dbrnUVbL/P5aJuMh9Oss2L9OqCDSkj+zAYFylyEPbForyDGWo4lZ7RWZGtAXpGj0/Wgqr4wTSIzL9Vdu+7nJkqCFXvf/sK1srHD1"
    "M/Zk/Db6wEv4sL3fDkvlQO/ZaveVnxNAIbkTVt5UPLlVB+ddpupQO1kJK2wMLY8EcfSbqrVVgk6dwqlXoS5qtA5KWU0D/Q8Wys5M"
    "xFCxoQD2yS7Zql5nymTYeOVb2WrAP1z+D1/BpQFCWmDg3EdLwl+sncR0JYU3B8IsGLtDYZiBVhOsKweQ9vsFkaSfst1UL7ZN7CBC"
    "6GbJ02m4DMyDLXMMu53F9joxQ/2QMJsAZnRMTzitPcskILZCu0X8k4t+N/rEaYYx4kKdBosYi/FrXVRlHQgF6jM6LpLmQjtMsxCd"
    "iykbAs80hb+dFpeLW0P+GO3MlYHRwiz6t101YzgtMcZcs1+QexxIBEBjo+jOSWBF3Xaispu+hE/3Yu5SV40GfBMSgSxSE58nQ0bF"
    "OmaHJm5iECr0OoDDJVnSkceiaDe3JkrET2Lh2ZqtiymHIxZYr+RxDv5Pd/5900uY0XA5wr/o+rTPXlmkQp864sm7xkNbddmnSf+B"
    "uXBo91bSLiPk8z819/emUXLRnRi6xvVX3Dq+dZsEnDta2p+GdtfK0ardSwBo5pLYj7Aur/CLJqjb6pFW7PB0ewT9ociAjQ52jQ8m"
    "eRy3vo2Sa8yXF4B8b4PUYPtbjHQrXey4dyBXZ6WPOkZvczDAcz9tUoPJdrt5UdhXFuoNFrjIrDs3jUMtJ9UwRtUcwmVbXYybsNp8"
    "EiTr6Z5DYV3wOOMX6DPJ8xBsFoWbTt/r7tOfxCTON8cjtj0u0yg40G/fFBrr7kAL8qVCPrM5QzvYRbeIpbif+/vpmSnT5zCCkYQF"
    "EYGiC1l5IYEY/YbIORjWQRKOu9acSUa6NTWWLnOBB6awGvZr4izsN/O8WEnPJnOzyq+gP1siJUdrHMH12BFFFVAEPdgF4KSMt5Co"
    "p0ZElQsOey2UJRv7dSGdAELbdWkZrKThjL6HmB+FikHy7nRIvXOxAM6HaXbD3veZl6sU8AI22Zo9uhU4QUzOUGIO9q2z06MWT6cG"
    "HuxoEeZL55ONsCr++0cQAtQ7nqU+jnagDdv26j5Lc6BtK7Wbv6kLpsZHRo5q4a3XPVSY2xaWQfrBcAuiTYQGFy7yen1fHKHTR2eB"
    "QzwqVVOgcolhg+Z+9nuOxAM4FqWMq+PUBPoDzeUw1m7MN2GD0McX4YTOPcGrCYKVLvdT7Nr4gs0Z4b+IJpkLdhDnaeYkNUv50hje"
    "N3NBsshcS8JTSaAOSzNOaq64jtAyOu0cJVzV3cY+A0gLJjMd7tK33pLGQDSDbyVrvj7jNex+dc08wsQUwL136WpOJAOY640d236h"
    "q19NAZ7TtLCAPxNBHJukWGMFP/4W41ukDJS4l7dVqJov5BD/rN1PDXoH9PFRvmia5uBwMzJX8OK6rKb+vh1RK2e14e4Gg2AKx6eG"
    "J0N83Ll41rJDNZgb8nxuyXHPiQVwb34RVSoGGSOPQrp3E8lukv0ECiFb5iwmqr8xbJ+C5Hq//vdqv1htIOt9natN5gXrxawfouxY"
    "3h6Jmm4S46RMT5JVhO4EZJafjwoTDQ+OgYghi30QX3LExypW2NXBRLVRxDoHNmfJMHFuTFhk0CkxSK0hK3g5LSMF7HcyZXP9AxKf"
    "RRnU/GIzctskyDxyv0jS1Xb2kkGm7jTk2lpRehd4aI/t5WyqUbqYFzoNyS/uEokraQ0t+ULZzF/VzCgmhdSTcIExIONHNb/y7Enm"
    "Jvg2eMhqdbTcMvJpLVMjVZnYrx2I8Lz6K9X9ZTBd/z/rEPKxav3McraudFOGf9lR4KDd3h6HSd+iKASFeo5doFvMA5GFPyYY3kQp"
    "ZGU8dlnf9HjJwIR7wgnGy97+q7k0W6UDTRVOHkwDLCLc0cohC2sXlEjrtUyQp64qiQ452TnQRAw3dkyHNonsX9/DGfaBQc/FWuIU"
    "VUQZ8EjXs4Q+AgDgGhXSHQWXpOvzJ1Cj7xXRBejLYsvw1pfP83CT/Mm7euDMTcHDilqgggWW4x2et+zrignyOn/CZMEAbrIbvS/J"
    "O+uqH59yKZThHmEPrfC7A/CZ6RnBmIerVts7+FdzjddlNjma8p6zqZg4A6gaB12h5+6PYXSAowI06vw++4uFNEsam8lq9dDQnn1T"
    "6AVsEoQ1wESLjTd0bCHZavj1XSBcOpq9i/XZDYNRQZqseU0iMYNYG3tLsaq1/1UxXTMaXSrriIYPe67GsRkDQjLBYQJxkzOTJrn0"
    "gX+i1Xxr4PiKcDN10ziqp2oxla9SarNiJRNx+dlGhFENUD8m+mXaYl9Plqx76eFMrV2HhlDZBZSKOqdE5XFsJUR21zW1GULs3iZp"
    "kxdDU75FT/YVqGATNtktbogcRGygnn+wpwJDGdjANwLm+cHqS/wOBdatiFrjTXHITO1Q/alXWuvHtAr4/Om4prgzd+9y2+artmnk"
    "wm9qpBTYcHSglWa9vBxUgfFlNF9h+FNrBNHwlijCj5cgZpTJ2/3+LKC15KZQNJVhlz+sV3y94q2cE1g7/O4zkQbNGXrrKi/zi2ex"
    "gKMydwVzSgEWST4V2top+lXzhsM1LHLS8wqIfkH70hYmLR3uchUB9S74nMaOMEoydsj8UXfz3EUHDGj4rftuBKfBui+hHtCO5szg"
    "RVzm5D1/jJY/4g3yIM0q+XMVkuI70g+c91QovfrWS03h4mQkwxBYdtXBDh6Kwa7gAhsF0ZlaIOMSWw3AYica/KIKuPjq6guU9GO/"
    "0JCCdj8MOu5EEAQ+DnyAy86N2MN6cSveuf0As8rVnR+3z924qZJUv7OdK2mMjUe/E2jd5Fz1zxXQ/YyGuMGTOeWT6Jweqij4maZH"
    "X7EuVA2ubMtALgrjqGSKL+6gtGtXtZ3IM9DW0Y5k1JfQ6hSa+JK27AnhNtbLUm0Sw6RnY59YmwgYX5Dm9n9Ajl6SNJPAklFnLOG8"
    "hWWzfbnaD1ofaQ3BPk2AIluLV0P0EOyB/WB1rL2xu5N9q+IJlziQLsgj8tUUgCYMtEJVvztT6UyR/s3nflVaot2xZ8+eRz+JFZzj"
    "iVQfnbRl0aM55U1mSlyXQ/VelNWBNa4zfh5fOYAw3IYVshLJQL1awzIe4tAjFfk6aP4hJgnSvhrMqtU0cqDyW7UyjklD1fxztzLs"
    "8SaYJwPlX7eX5R4VCVt0cn+cNtwQYFXWAFYqBVWYtRKmsPTM4RV+l+0aML6LJVHys7JQBNIK9qycilC7lZikiLPgv4YX19MpMW6b"
    "cBTjbMFjWt4LP/7Gi1x5gNHsAlHUPRii64BaavVMwSoAa1dr0disPRQx2thEX3SFRQIHdiQOPuCcgC33D0dgOIEej6NL1ztmrvIl"
    "6s6pujD8CI7uKQl0XIoLE824z0eZ4KsyZotn/SzdicnvV06IIVY6EHTN5i7DDi18abdM2U2xVEm7LG1MSpeob+CMIkXdSWnDY8l7"
    "Yetp79VYG4pffZ1N5Y3KvnWO6ukmBWKSzrgQWDvHujStMko9ynh9Qa2upFIIZseDX1Am6NaPNDnOL5FiGJyC6X6iv8xuM/O4cPuI"
    "Yx9qBInZmLJ70VgBaSI/+ADj+/rN6142tffdWi73Km2xBDjSue9Rvw13C1DlD4HB26zuZbaEm71t2z+KjEE/ueZSkkE8YruVFHs0"
    "N6VRJuRSwb9TXRGn7IZexr6eSrJMIZX6f/uzNUcAoVvEpHSH3sZqe/e1lwbX1tDt/iSv7Dhu+Sq9XNOuBgcX335Iw1B2ZtujnJEM"
    "NoR6UmKiXUwZOhN85DPi7oh3L4xfc/cs/g8aWsb1fCKLvVTQ8678cVbIU3eOos67OBI+uHMAT4uqMwasSbSIA4NmeNyk/APpU7js"
    "Og0y2pFYnPkRpPrasCajPiwgY1m1YJuRIpmnQkOCqLsB6qftjP5YgKftg3nSK5XnQzrEAVWvfcpTsgEi+3dGjcMyA7BoXW1uNf1h"
    "lgckp5SIj8oFiyqM+xUIbXjX7hp4gAq4qPJmVseHfz4QDQv2HRis7f+tHbK7THgfn+Lw1rIIVogD47MLSSgiQnl/9lQEp/DnBK6Z"
    "CjAY0c/EPZpHQPLiwGzsheNzYHrXP6W0xspCP2iAq20JmDN2LK5J5GqGXz9aWoWq/QnQF/eqH4QxYefwU++d8OES8VQJ97p0aKwQ"
    "gyXdsi9DkgvB3yetxthlj02Pq5jd0ykgGiNJf45xFd698YBQ3jUJb+8sVl0uYVkvjpYgsP7nLzqbEPsp1ZBtvgIH7ND3y0FtQawe"
    "jc65YfMv0fj5Iof7Rlkwwr9rOFz+tCUFg9iXccFxsApqznk0UefQjQJTWHunrqbzcTDss+H4XgidLgD3pW60fUJlACkZmMZJ5oe6"
    "v8VhWlfCxRdVmKjy4pEurxMtM318W78qbXo9e9IP8wPAIoLod8qQGGKDlijrowsSZb/JTiVQRz/zgvtByy/wjUIt703c6i7DBKp2"
    "wQtXnujT3mq97qPiHe4EVhuGEV9YOir2uUSI1GiJaK5nsAW3ZauUeieinzB1eEcG4D+kEoWg8XTy3q4S8mWY/B+mmkM0yEYq2EMv"
    "1f843HRJyph4yh3uHXroz2irL/ST05mUdbWVrHU9p6tQn0XsOu2YTWErnxL7LJTSDs9OpZIyrcK3CAmUyqIM3yNzT9o9x0Vu0bt3"
    "P6uwdfCCvg9PxHQa5Hc4fTuajGlwHKE62u38HhIFSvmOMagoCkmYSvEF13wa8EzUT4R3FqlbENKEfHhjA259G6jI8mNq0FGgCeSu"
    "47kHSCozUQHgg2NR6Zwq/6u2dClFyyXmqVv2zkmgmoC7IALfCxcWHyCL7Fs4fZHdqXHtW2u1o1GbFauddez4xD8J74P9x7zyGiF8"
    "HNat3aYII5gFYEn/2IWPAyDZYqI3NMZ4MiCmeVcOQ54cgFpwGqsrJ6Ya8LCA9mBrvJp+V2fz2tQay6r3TkojXjx4cn36f7Ul4SFv"
    "qmyZMMiknqKmangh/7aOmM57FelpGb09tBpTusptWngfW4Ma8d6FfxLdbQNPcDflWMPhi9rtqy2wdaZNs8V3jyYgc2y+DiS0W/mv"
    "i8lcykOsU9Dytd9fcpL9POZWCDQvw7GLNp+SV355SJnmFwgizPpm607OuU7bf/Jb8Iq0jKsL85xJMErOUKI3gdKVNx7xe1wXZLQ+"
    "x9X3BElU9DNVW0Wo+m6wI10bGL0GNXZ3apzb7XKJ0y7T7+ayE6D/vbJRW92xNZrLzqccXWBSlCmWi6KpjpFIF/mntIDtz4EKcf6M"
    "s25QtUDCj14mBxe/2E4/QBgRLh7j2fTB+l1bIMcmTQDZG4faAn1XFkv9vN4AbgCoHl++8bYuUIySPZmegs0KYFXTbcog2H8ApS/j"
    "MG9dtleAtp+6McCRjl6TemVLblT0pIgwSF6WKLQKHzAJBMbF9aZ4qzXvQoalAyhhsEi/JrH8gaa4xnNK6pIybghbTxSNRkKSLzNR"
    "6fLplvCQXEn6hwZJ3vfBzGYsL0+KzEin4rW3ga4dKqmwA6RQfKLLUFUG8WzDL8/9HhdGfdEFkoBy5vMqCN6hvd/xfeDpciDvXTmu"
    "0pynSfxzTPCZzz7iaoVYFD6tPDuBTOXrHDNAc2VvciY1R2f/iZT6P+nK+gwCQnPOg/IK4UIxBCBPXG3+p9nzir/cWSPM88nDHhW/"
    "GQoAdS2k+/lTmRcLu1BArL/CuUVL3H1TjJDlnZ6K7ZvWrbJNvp7EvLAORgRM8pJ9LWYiX7X0CaQFyJPqxq8Fj3T+l3EMwhwQMSZt"
    "kEMWLF5DjQ=="
)), np.int8).reshape((1, 3, 101, 97)).copy()
inputs = {"x": x}

call = partial(interpolate, mode='bicubic', align_corners=True, size=[49, 47])
result = run_compiled(call, inputs, neighbours=False, convolved=False, device='', threads=2, channels_last=False, bfloat16=False)

seen = result.astype(np.float64)[[0, 0, 0, 0, 0, 0], [1, 1, 2, 1, 2, 1], [4, 16, 0, 36, 12, 24], [23, 46, 15, 9, 14, 24]]  # the worst elements
expected = np.array([-107.0, 82.99999999999999, 25.999753431412827, -101.99897263088683, 35.998643872770614,
     75.99827401988988])
allowed = np.array([0.8169, 0.8175, 0.8166, 0.8182, 0.8152, 0.8168])  # for rounding
print("seen", seen, "expected", expected, sep="\n")
same = (seen == expected) | (np.isnan(seen) & np.isnan(expected)) | np.isinf(allowed)
assert (same | (np.abs(seen - expected) <= allowed)).all(), "the result is wrong"
