# This script fails while the fault is there.
#
# openvino-8-bit-linear-truncates-at-rank-5: On a tensor of five axes, Interpolate in the mode linear rounds
# 8-bit results towards zero. On one of four it rounds to nearest.
#
# Seen with openvino 2026.5.1, on AMD EPYC.
#
#     pip install numpy==2.4.6 openvino==2026.5.1  # on Python 3.11

from __future__ import annotations

from collections.abc import Callable
from collections.abc import Sequence
from functools import lru_cache
from functools import partial
from typing import Any
import base64
import numpy as np
import zlib


@lru_cache(maxsize=1)
def core() -> Any:
    import sys

    modules: dict[str, Any] = sys.modules
    telemetry = modules.get("openvino_telemetry")
    modules["openvino_telemetry"] = None  # importing openvino would send an event
    try:
        import openvino as ov
    finally:
        del modules["openvino_telemetry"]
        if telemetry:
            modules["openvino_telemetry"] = telemetry
    return ov.Core()


def start_openvino(device: str) -> tuple[str, str]:
    available = core().available_devices
    import openvino as ov

    if not any(device in (known, known.partition(".")[0]) for known in available):
        raise NotImplementedError("it has only " + ", ".join(available))
    return ov.__version__.partition("-")[0], core().get_property(device, "FULL_DEVICE_NAME").strip()


def from_bfloat16_bits(bits: np.ndarray, like: np.ndarray) -> np.ndarray:
    return np.asarray(bits.astype(np.uint32) << np.uint32(16)).view(np.float32).astype(like.dtype)


def bfloat16_bits(array: np.ndarray) -> np.ndarray:
    return np.asarray(array.astype(np.float32).view(np.uint32) >> np.uint32(16), np.uint16)


def infer(model: Any, x: np.ndarray, device: str, bfloat16: bool, further: Sequence[np.ndarray] = ()) -> Any:
    """`further` are the model's inputs after x."""
    import openvino as ov

    # The default on recent CPUs is to compute in bfloat16.
    compiled = core().compile_model(model, device, {"INFERENCE_PRECISION_HINT": "f32"})
    if not bfloat16:
        return compiled([x, *further])[0]

    arrays = [bfloat16_bits(array) if array.dtype == x.dtype else array for array in (x, *further)]
    types = [given.get_element_type() for given in compiled.inputs]
    request = compiled.create_infer_request()
    request.infer([ov.Tensor(array, ov.Shape(array.shape), types[place]) for place, array in enumerate(arrays)])
    return from_bfloat16_bits(request.get_output_tensor().data.view(np.uint16), x)


def run(call: Callable[..., Any], inputs: dict[str, np.ndarray], device: str, bfloat16: bool) -> Any:
    import openvino as ov
    import openvino.opset11 as ops

    x = inputs["x"]
    parameters = [
        ops.parameter(list(array.shape), ov.Type.bf16 if bfloat16 and array.dtype == x.dtype else array.dtype)
        for array in inputs.values()
    ]
    return infer(ov.Model([call(*parameters)], parameters), x, device, bfloat16, list(inputs.values())[1:])


def interpolate_to_sizes(t: Any, sizes: list[int], axes: list[int], **attributes: Any) -> Any:
    import openvino.opset11 as ops

    return ops.interpolate(t, np.array(sizes, np.int64), axes=np.array(axes), **attributes)


print(*start_openvino(device='CPU'), flush=True)

x = np.frombuffer(zlib.decompress(base64.b64decode(
    "eJwB4xYc6aNFCgTQ6Zu6i+/QANsIuizcikxsBx+rpZ1i//uvprBjIriGT3zj71uSUphWZOM6nxXVyT3gDlYmc8s7DWcyF5RMrDPx"
    "XRuh7XD0f2ye/vJ1wX+HyWq8tu4duu33A9379Sb449J6O83sRIlx7gq7nQe4BMKD7RDXEVhu949CPeM5H0mWjc+PSWnRoPVejZjZ"
    "JWjoC9Jq1AJdFKdGs/Eg3Q9hbn35xk9F3OGCWP5QLuHPqvXsv9w/JKu2KmXpj5QxhoUW+5IBxfqXUTCsMZOa9hJ/vi1jELkWZd94"
    "6cTqIBIS3qJ/KaxRtXWByheUMs59/S72zXvQmqfpENVhU/7HfGzgFrXKzFLLOVxqihxoAL7aI7TS+9hs+vmAwOl53bNLxJIYZBJ5"
    "bWyWH++v0uWVCraR04jQ/1krZMBwliC5RzDckHzmFrJTLKxcVPEzgwYp4sqOOI4DtrelnBI/k2T97CaXsiJQt+ZXPdKVekESBJQw"
    "+RtzZTu/pLkVWoVtCjHxKdrSZHfSrtbBsOnSLb8WbWUz8BgBUv1D1CyW9bf7k/vWx+OhW4c5xyuTiazCHJ9pnbGVu4V2STqxsjL4"
    "q4fXfHlCJ7bYrV6TkO9jKuDlDDKiyZsxHoHQNxONMRHF0mVLRlyTh1qjrI5jn5dXTYucnGKQ/G3XFODxQwN7Lvjl9ZqD1ac/73DG"
    "gC5LkyQDb8OdUrd8/8bUQiYzboMxx95Qgpi4JUe7keZyaE47pkPcRayRoOUrJh8TiCrOBV95N1s5SO1qYpyqqRWUvMuWIRVS7Xjl"
    "dcF8tVHjRAG4raivlh2rAS5rYB5tn2C1OyS/q20jqb8psFvqwEbwBi89u4Z2OMEdP85z4JrKL1BgfnjSLNnjEwJKZvgSyHkhXWE+"
    "S2v2dfMHEAeqOJPLVD65eSYWvNzjgic5dNqmRsFv+23WA7dmfzLtM4+Y23fUhvS36fHNHx+dRWIsw9ohhGXKd7uQ+mv8ai7IRZCl"
    "Mwj80R/ZQj/Fwdgiv3hTu9hSJ/3rStAW6cYyS5hbvJc0nAMcKVoD7j1FYPBabkz5XRWot182aHD+254xsMITYVOSpy54/QReVWfe"
    "cOKTbEDSpDYhIOhn0eU5CC7FA5AwxHqMS3QLz+jAftgAqsRT2wChTaBANaB/L+LhjLRzzdXDPgaoaeTciGC2ta7Xk4SE413XgRVy"
    "SofaLXmVxfCM61bDw40sYkr3pehLbZFadJkHVgB7mxc9zddj0Ea0i3CoAylLrrSuxBQb2luRgKATxR+uZn6rXgv2hb2I0ZAfpCzS"
    "rvChOY7Ftlen769e6dPaG0rKRhKuzKRYjwWQ2xNiKmED039vmtlKRAxEEAqNLxPqJhj4qrmQEtdrZCIchZGEnOCBYUFOj8twCjAX"
    "Va+XqXQcS4J/PtNu2EPxHMQFPN5Z7u3MZdt1INrQIt2EvkQ32ZklXdt3VlfTdPJPwUnEBCFC3lJ7G5EYJM0+D5olDdRl3b4zFSt+"
    "W9R4jmPBsK/FZh7RWLH9s+gDmhjf9Qgi1a/7wZiKAshiG4temwQqipwVotdJheezNPdX0nPK6+fNUuknQqW/DERe2ADjVZ3vD4s4"
    "s9E/3C16IU5fsVGHpslLDjyL4KibCH9UWPUpFk6kRbSxcNVSn4oSWJD5yHsyRQqUbKiIaloK+xMGNyLLJlcD7lLX9rpCfciy04uo"
    "XDGyAMgBnZgbl8KJrLU07VOVGv+ndpAGPfkUJJLG2tzCWZTQIxR1TwCEX+JVqZFMd148Fg05FSYfXzwBCP0+CqCNY7vvZWCDPCxj"
    "rQMjzlWPDowHNXKGIHXHtF5/zEMj+N/fegm+yvcJ0Faq5kD+CR17uO3Y+HBolrHnl+dqxf8Utefk30dogvhDqcIl3oH04/Iu1dzy"
    "pl6WKP+4Vuu2Ve1TUQezGwyn9xDCOtwDMfmTIQFob4iuJ1EN/2ytSSQxA7D9FyrNovJdbUnNMGGo6dAV3cp4jXEOUemZGY2ez5Qz"
    "+Eu5sOzDYwyoAw0FkskRUWHmpWfsr6y2inf4kmcXMfv2ABOtN6k1ZVM/xk3qMOUnS/sM1imE9R5ggqZWP+gC+yY7u8CDBTk15HXE"
    "52TsrppzcVJHfGhDEvmSVtd81SolPNzDU+7cY5n8tDKZ5Ih3vnSiAcP22NF5vH0dCFnWeBwIhz+jS3EkZ5GHGty2JhwsaT46oB42"
    "6h456Mdy+FOXNHU+uC/i5cTiTQ3okwvGUvP8muhbRrqPBlkCT3dchgfyNhWbq1LqJyzXco/EeeM5fSs8nZphAnJF/pTisBd984gk"
    "w8e8qdluV+UV+C1VzR9fplTYS5ZaHEfQUVjj6pIcQsph7WH8p0eMzD9LalzwpZfyZq8r1VR6ByXQrAHDoPLuaxxrZYA/UxDAR65G"
    "1zwexzoskg+OBG1qFRWWAbteQ/MFoARhUBTIkhP6HH0HZ33brVovC1QQLaYzXwHp1xivfdItLvQ1bypTVJuH9M6+S011Sy8yYVbw"
    "mt4ZCtVvjEVuIf2MGdpuoihlf3/Rfk1ETnhDBzOURVRCGC5B1jjUvvnAHfDXcW4HN7cc/QX9S3WLSjgM0vgg3LjAYw6w9qg7iR+3"
    "rHICD66xkzqpG6CSWzi5LiihqRpDGekCWSh36LVcL7SKuAssUXeRj4qQakeEH7/zDcg5Vgj4jxRS+g/qRxOf5V1YQ08RgVcquOTO"
    "Iulo6hX7GL62wT6/gwwYR9hsRohUTjJZKpJgCjd6R+EOpdzre2cJdqZWKXgpjnT+KaIza79/XOPfYRhXL76jgQT3A4duQ+NXkCEN"
    "1yAiqDfHEwdh3SIBe3JwOrXadO23E/BkoCyFOKdO/xuQLkvcgBa6cRV8cpVvmbT9jnC26QUJ+osNqRgbZ6nR2mP6I6s7tXgHC0sY"
    "sHWkqgxqrufyYZPvC/l02SrvxqcscJVm5I0W4E8rpM5KfPdxX4y1pAjwdbSZKv7JrEUxFo42a8KbURdOMotsW2JobVPChwJpOZjW"
    "vh+Ad3Berx8MpDNb7CTZZzH8mzjDXohbKdO0QocD2DhO5DKtDpLFkf6Xa0uiuGjzsJxK+z5+dXhcttAiCnH/qpxyzBCe0FxzTXSo"
    "AAqFMjlwjb4z3tiUIW4Q9yfghlAUkGQeFHgiRPu0ufkv5hStRtfnhmRb8NvfrARv6xdc6EjHSmst4e6k417/1bkR5tVXehNMZWDF"
    "5Wsp5ySbhGYlnOw98oW2hCkUCAtyWbdmfCK4TsOvpAPRnpvVNZf51OuGE6nUSXVILtqtidQ+rPPOs9tWXAKx3Gvi08RdyZ3zJMtw"
    "QAjtCtxh5VCqXVWlxiQVPCU+7Oie6EoYXeEH33W+hhe7IPGCpQMj0Q4KFizAqsrDED/tibT67e1piREMiDpaP3ftOhT0o16AGE8J"
    "JnkVUpfcOlxGSfVuzyZ2d5+sZDLxXh+KNMywmQNsjcNX73IWb9cwUvoSVnB7jK9kCFYFgN4VaOnUvbUBb+O4Wo+e3YzavP9XhKED"
    "inhHnbir6He2Lachy88j7H3p3Vq64f9AyWMRRyi4iyaaKZJYwn7SWmdFse0SlYjXeqFMndIeqx7HhZtmey3RP5qvSx4oJHpXJeRB"
    "AFBBZTxWjhERQXCGTQfiSIAYJKw9nIaI5nnpmb54ouaXsjEU8y5QaNFLKG3TC4i0d99htCsiom6KnUh91xeS1AW3M1UAV9UU6m5+"
    "SO8yx4ZQrcrgDwRFVEQwR7tblo3QqtKNDFxGNabUxk50S11z/RRo6pRbwfvA6ZBNIvExy5hoTgTnkMSo5BqxtHgxcAS4/Nl+tlJY"
    "YcdamsvusonQY3faDtbI+EqX5AXS0KaU9GVkXYC0cG4wjDaf+nIm/mN/37V33D8upmGIwHjwJdbJHo3Iany+3GTWzx6r0tZrNyva"
    "Vc6bN2vO3lrHDocj9rJa9hlyTv4WhzmyeNq3wlAoYgk+nTMJkMcw7FeHooyVGoC/JO0Qx2NL2dKbYcomZmsoZ14kJfcRH/fzVRqb"
    "cPMgxwY1TCrLLHUhxqsMLZ9sTaHieDmImDW7iqhzcDXkMj9d+Y0l1koFu/blCXYwTS/IR/eGksmu3CB+jBu7dJ7dtcVKcuxjeCGr"
    "OSreLZZEe+rGxBcbxXrYYKFEZn8sYls9wptuknJVOLMDGZFKScT9iACZwS4+NcjuzWLHi2h0IvjSNaUaGCWRUdab2/YcU2ZdPbUt"
    "tGOHqKU9d1b6oVQ/AxTPPaTzHu8w4rrSW0qXntwfZzlbQx5O/rGXzKR2hAy+W9Vprm8nhPc+MNdhgo+UzmiBFeCsVS2HLF2MfY3/"
    "N3INz5XtqHmHc1WaatLeVrFuPv08qcOxFkmuQfdxjYBud+oF+B1uscyofeNvP8eQIlQWiia3jvgCtzQIoItNgQ5tk9/YzOxrcgJ1"
    "go70FU9t06fOGlQE7LhcgQLI60Gzg6qShpcbFlAWYBQqtAaWWcDNHWZao1Kl1VaW0fve+fwQmAIXJvuqowxvy3MIXQdE3LREjGaz"
    "cd/t2yBI5/DzA1hwZgc+8eghDLYtTP/iJ19oD30w0eOeOIVr7O+KQj8xcrkItlBc/y/AZN7NMgL9/T4/xc1wu/TNct1SDwHLQGey"
    "BYMfIJK7XDZ3aH7voxgfCJvFfWjjB/ek08XiGlGZS5fmrA8f+RLX/Cm0zvPXv8XHF1bavPPXpogbb/YL9hjDIVBOWtsu32AS4MRy"
    "p61mjGd6tGpnxUpYbTreZlQPOZoM+P4kDGtEKhp84PxWZadi58uXqLapWYpLSKxt1zhC3Vv4IduNiYguxmegpN7tiTSG/0o8veMy"
    "tvSQ4q+qIjk9XyAx0UMPKz8nVEvIacK3Vj/3qBrEB57eDY8P0sYmU0V9iEa1MQzOKfSuWkBuMFAxBXq+0EnUubR3hyDbp15lbGsr"
    "Oiq5C24LJWc9L3RbMUckmHCJkt1Zj0xLZlqwbAwAbGiYV96cuiY9Z5wtyFPAqRaszP9WCVuViggHcOAS1InhW9COKDP4TQtwlbAA"
    "MAE1o04xw4ijzTwPqcuEz1y3hlOrH3+xtx6+G8ypPZHrDLatn6FRBWLchUU7hdAKFXvGq6TMNo1r0PfTkOsclOSmmIEWIMA9zBjF"
    "cc0DwGn4QGeqtLDU77iDv/sBw26vNzrFwqkLcEMPM6JQ2rY73w5dkJMXuPK4mEdaB0WWhB9YjYYj1Nvbo8PKfypkrr0cHVX7Iwsz"
    "vvEIE8FvJdEedTracfGsInvVI8j/RC6lG8oukgcxspskMLv/Q8sOeOyYWbiRgdDHcauWVi6NUsPYqEJ8725KyvWTnJSbxmyCHoPa"
    "FegjdJP6rpijXPjyRw43Ddxb5YAP4Di4CAVXi9L0DDGag3XezXM4B1nHFMkw5x9SUf9bvlh1pII5KvGac23pPDi1W5M67dPRCgUS"
    "WFPZ19V7j29eFc2Ui4cp1K1yWhLcn8PcWWfqG3KkI1VD8gAz+0o00cZkb1PVKYRWCuRchlQtg3e9y6QUPy0NuFSEfW/tiSMXexya"
    "gdim6KjRj3rN3Ivlh7ZM0RCm2CsoAGJU5uepoeGoJTFS1eO9yBicl0n9A1THUhOma0Ye8rHv70IU6KFKX32cEjsh4HfAtTGUIkC7"
    "T7k7167E3o5BdwZyZgwYpA5kTwIT07xEtyO6H5f/8BSYeQ20gaAiMbbtW/s4MLpB9AyRzb31Op0hJb2yxt8vt88+fVEZ3MACZtH1"
    "PvN3DAMYjf7U9+7l0J2x8qUWiMocE9kWJ4SQybkTj7D9zOZThQ3Ml7L/0TkWVq0KzJnUV1IeKEpTanbx6hcsjEdV//UWqfQyk3Mr"
    "xdzdgEhhbo+tgNmU6906PZO7RuxnXdAf//DhfeJyJN2UMkCYSy1NFqq3Qc/p6apyDvrNP8wO/B8a1hFSOD5emYb75WeiwxueurEI"
    "8gAYN6eABE8ysN3XJVYh2+PDroboF9dqoq5rJq+Bc93mNnctk3az6XP2PtmdWhiM4oQ4aPyy5QAKkk3QqGmZzo4PXW5Nj7SjVc6S"
    "fS/zJFOluh/r99mii/Sy47MDPaDWuJMdj1iNh8ncAHavWsoBKosPq+zVs+m5sgAwrMn3x0RbzIg9VFh4/F9FZM8TwOVT8+X59lHw"
    "Np+ZR9MT6xjtErslH1kcCBoV7vI7pxN0nMzjFYnPQTj5sik0mMj0jj5A/eaPfjF0tzhZVg6oOOj8C89Kg7axpz4J1mLdsVZRa52N"
    "xctRRoM1fow1lqQd03hcjh1/Gxnllr0mDnZPFSyXE/ECXWgxtfNUFEwh2UmZQQmFwtdMEkN75dQujI9ilO4b8Im5WQwzL3x7nYrl"
    "0tWi9/4AgC3sQNRkEXCqoIAr/aytKd86hA+grOO01VLvMgW8zdkx56IR8VkvZLyS0ZPgPHCGHLKrTHn3r6BmgeynzqkRKw43Ds3y"
    "Oh1tfchm1/Vh8mbCtEUKShyWBLOPdvjRAg2eu6weudWhxGguxhkgxgUrpYS3T8+1ii5ZM53SQOyY0KVG7etqwsyUgWeNTjeWC4LW"
    "B9X2GBIHlGesLrNs87CViGoczaU0CRsD95ZqX9J37qc24r01nIYrguPR4fr/wvsjcyBxDAWAascyISCoLUeufEWDJlHQ4vJfRAmf"
    "VAuJKygM6IsgJfATngdh8V1xEhKS9N2m+m71hhB292r8YylBPZUoW/gdpzlnE8HZwlSKUPpt0Rby4rB7rdUirI2iQuqCkpk0J6Az"
    "JZH34IG2OTqR3/LfOOo1nclHtYSnvmefoSpYFcGSYQeNinXTA+z5Jt6d6b+qyEh/fSg6BOILF7LdsrZfyMVc7HWsZpIWa8PWVw4r"
    "SH5DXgRqsnIx7i/eMCZ8qXOCn3v0JmQgMp7dWtphtRyNCSRNDN/S7jlyz0alWGCs8M9ZEfhXuA4DpN1uo7PZF4hxV15qLN1JZpWv"
    "fXFdgTsF6jBmiVVtZHPEht6shFUTUJ9+IZJKRE+vqRU1mRbDvi38zx3kSnkjctGQElGLcnv+fvsO4mrb64oaXRLR+q1hvv94GJfb"
    "sct4xp4s1FisbetgJWEu3m2A0eSslKXRWNf9Y8zSeMsOGQncZbtL206w6GrZshppzfM9RACxkrwGqrPrCp/ynzxovt+EnvendRrC"
    "6GhSIG75mHEAgEw3V8qYUNaNqGPThGdWq+r2TJo24++c1hSuw+fZnyfVO6cOSYLQBSTHHSjIN5BVFN9ObMXTIk3OpTThiqWTJhlw"
    "ROfU+T1huFmZ6upDEa+0MmtzpOLhHLuCuho9UUupnHE29FzbJ5M5xrEE+o/x5r/FyydUvZoF+P8fdSJpuCrsIcLYgdPlVbOVPTL2"
    "EWvM1Y3khkzpiUmbHGIsgl5RBjRFgbrxhFpUAat8DYv9IIKhKwU7VBZYSAQfdeNO8dPIvuIAYtr8x3M5OAaBIcPo/qUkxNBJVLjD"
    "LxuwS88LRrkLKW0peYwKNGEkF5GmFbkUFaX+rhx0QEexfbGLNKneGsXLr6ODnFj7wYPIDvwkqCNUjyeQT/gT4F0K1xoFlbvWTG6d"
    "XfCTT6u4+mLbl4CW7sHsqeobFXc+VmY024dlfgE18TsHqtJtsrxGtQzTqTFVBwNt5Gt+pZUZl0oIB2DVBvpQOoQTI7qYZpdPmpOp"
    "DbOC7dd9onebTYAHjng81NJ8+nZ8sqhP8OcQJ7B+I2RmlMZbqqqJmCl5bpCHAIN8QW4X3+Dryd6hvXajEJJWE3HK1x8RY2Palsop"
    "DfMFsWls9azPTgNR0D83WWvMJnOkQGoiP5FfcOMYoIUoYik9l8W4Zs2yKId5lDpWU/kAo5dSfeJKeiK8EyhbfZsB1LdceU76bg7B"
    "TmbsDnrhi1qb0D39zglwfI6OYPE="
)), np.uint8).reshape((1, 1, 9, 21, 31)).copy()
inputs = {"x": x}

call = partial(interpolate_to_sizes, sizes=[7, 17, 23], axes=[2, 3, 4], mode='linear', coordinate_transformation_mode='half_pixel', antialias=True, shape_calculation_mode='sizes')
result = run(call, inputs, device='CPU', bfloat16=False)

counted = np.frombuffer(zlib.decompress(base64.b64decode(
    "eJztwTENAAAAw6DUv+nZ2AEUAAAcGzqRCrI="
)), bool).reshape((1, 1, 7, 17, 23)).copy()  # unsaturated elements
expected = 127.33999074843715  # their exact mean
bias = result[counted].astype(np.float64).mean() - expected
print("mean error", bias)
assert abs(bias) <= 0.25, "the result is biased"
