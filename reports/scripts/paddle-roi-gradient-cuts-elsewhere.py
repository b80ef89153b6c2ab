# This script fails while the fault is there.
#
# paddle-roi-gradient-cuts-elsewhere: The forward and the gradient of roi_align compute a sample's position by
# two formulas, which round differently. Samples more than one pixel outside the image count as 0, so one at
# that boundary can count in one pass and not in the other.
#
# Seen with paddle 3.3.1, on cpu.
#
#     pip install numpy==2.4.6 paddlepaddle==3.3.1  # on Python 3.11

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any
import base64
import numpy as np
import zlib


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

x = np.frombuffer(zlib.decompress(base64.b64decode(
    "eJwN1IlDzocbAHCNWvclXbpPJZWU9K7v83QoE37hLSp6qfCqyFKrN5QjtUrNyNiaMeXcSLeo93lIjm1Mjq10LGKiQkkHU/b7/BGf"
    "85gPyvJeylKM5/LcVB5aY4GVIWJsj4kAW4VeMCurEJquSHDvBUvU+j6Dy8dmY+ftBL7l2Aup2nZ88I0Xwv0zgtjwNjkuMyP9HYk8"
    "EOnD02tL4WHtQVAO3gApogRatD8DNVxTsHZcDh91isB59DI4psdQ8QMRN9/ugr8rg4W3wQ3UpPu8fjBuHr4VSdD6yD76LEMXOqU1"
    "tNrCF4ren6D24UhSvTcPJ1So8Z7522Dg3xAOXeyIBeO6KElU5D0NPrhqYjS/ajpF+zVn8eD63+V3Lxjg3BcqnBq5lsVb/GnHSmO+"
    "m7OE/5dlA0VWf9BG8zIwfWjEJ1dG416LPMr+MJ9fuu+GCVURqO/5Vq5/eT0WZURcrLc0IplbCgSlp+ObtrVYfapErjI0ET92n67T"
    "tPhC2LlUF3tuOlOKST80e7TAy9mRWGAfwP27eiC4OQKVDmzCOJmMVVxE6LYqBZMN4tD9z1ks/ZCIxSfmoYumLUr6reXxSips8I0x"
    "vmkJw/ytr+l82lHhk2098kWlK9HZL56VC19ClnccGG5JZLutj+D1nVS2152EIyp3vfMrV+AmRwlbX3HGO62R7L7xKOWxJpUdTcC7"
    "z8aFWX3DNMV/Em++EIgtEeosEfnwPW6hoChXUPi6Q4jdb4bF1SOCyekWksa40eVHVvgibyeI1OOx9VIWTd/eLISu8AGR2A0zdnvw"
    "rlQkm2dL0Howlhu8bNFqwQzSaZ+G3t1bePnMPPpDvpw/Bh4G4wPdpLT7Dgx4xeADHWSvRhH2FETxIedkOnJPi9aU1dR3vknCtfYa"
    "+M+lq/T8fC897fHCCpE/Lo877z3wxVG6szYdF6bVU3aSFXsd9sONPeY4q/cXmFkdh/4j4djmPg5t5+bghy8VOKfUkytsSmG4sQ1U"
    "ZY6s+yyU1DSW4qrt/wrfJliA0g8mfNgpVHB5j8KnqUt55pUUbPPUhfcXtvG579QQOpPxhsYciDpRS2Pj5nzv5zLoMjbhB8bmcD16"
    "CdQ2bED1CSv48mhMbfnbd5DrZ8sBwlpyuLWKFy/qBn1tMTu0LqOVgCjtiZa7+IsxyE4Zw06EoPI14OHQCJ41voJlrd54fH4ubDr3"
    "qE51rhM7d5fDyfBL9LS/GZKii+V115K9dYL18OfMxWy90BIUJ01l40ZTNOOa+sDZW9A31IpbtDfiLR1jPJhpJM/9ygI3Fy8FzZYj"
    "MO+OGB8dkHBh5nQ0VNtMTscrSG9gG7qPaqHSeF+9wpdmJFvgixMKxHwp/k+YrK6HAa5GKHtfTQaPDfDyMXW2/ZhPI9oOtPvHM8KO"
    "5YFsvx/oUMt2HoD3oOfgjm865rDnuSb4SWqD7hUpuETRFbUSplLD91/ilNLNmPau/zO+qoA5XWL0lPrLZ/qJcEz6B2Qp3qdaFRV0"
    "uaoNXw0Gc3+ShI5ABO8Q/OX3w3Vpj4sJCeQK5c6+PKQvwdrUejh73RZzHBZgZYkj7F4fzwrftMDGSA3oeGKHlZcyhZwoC7SSZaCD"
    "8vf0eNM0LnoYSdf2KuCU3lH5sQke0PkbcF9+N+i5PabVUjP+9oEXdvZMBLvRsfpjbgvReVjMNe03Ida2jMpd7Th+vAKksnz61aWU"
    "6hxicN+QESsl3/DeU5XEk1Y4cUrwXPQ11MPQW8+FQ8aaXJfTJ7y6kcYKU1vh6WAHPMj/FnIV10CzbwTrNStwltgQDleFkaxnK9oP"
    "haGikxv7CXPgx76b8K++iF8+Y9pn1AGqkkXoqVlM088oct8VG1yn5gwlv6L8TuU7yr4Vwf1/pfD6G9bwu50Za6UlIY9+zvnQKP+h"
    "fjnJNFX43sVxWG5fCEozusG0KJQTfjtI72RWgmiyPs1wj+dNp004oDUGz1x1Yncfd3R4bYNRxySkoJkj3/fEFv9SvAhPM52w8slE"
    "PNt+FcISxfg+0Bb/WWLDO53HYecRMZ9vMSBOEtOGdEM28liNCWnBfD89nX1Cqump31a8OthPDYsd8GSkPVt3u8Kxqjg8Ud0BNoop"
    "OK3cEE6mpmLCPicsSNFE2+eBWHMiG5ymFFJhmVSwUVZnf2NNlPVO4yEjM2hQLRSCPi2DHRJFPN44j9Ufb4dnnq6U2BULXSXXoU/L"
    "BcrSXsEn6jbCS4Pv5P7hrVR8VpUDx27A3vU34cKLqXzuQCLa+Z2HodrtQm6pM0ofttfP1QqQ92SP0EQtV9apbIHFLq7YpV0Dp8TZ"
    "5KI3Fdb9rQCHslahtto6OnxsOoeP+WCbURDWzZdy1C5jHijYA5lPJmPRzghQfG7K2xr9Wb/G3/tAniXub9dmj5xw3qt3V7D9zZRL"
    "tkTyshdq2JRqg0kei+lkxz3aIHpKuyK/pis7TeH1sxghzPwA6dfmQ9SHSnhe/Urou7uO6HI6fOXpDba7Suhs1q80I6ZO2Dh5HSzo"
    "iYaf3mwiWZUS3KqRYZd0Mv101AVp5TLuNfXBYPto7H04SC2303hgppo87/9nnkpLRMujCzCgPR5/vBgCrjGj3uPhjihROAzq8gks"
    "j5Bgzdiw/BstdRQ9HhJZmltxwWgTnV1jCAk3Z3PEiIxV13xK1aCEQb/HwjvdKopN/huW1YzVH6ftqBiigdmfO2DTnGFaq+TGzW+N"
    "+JdaVTLWuOHtuNKE+0K08JMSb3SNrady893eafN8YeqFJ5CR4c7LYh7RTOiD2NNqUHFtIcr2/ylv9EV6Z3WdcnNVOD26COyH+2nG"
    "Ni+0a+sh16xysDyuBlV5maCTHISBI9N49YJZrHzQlz+0h/EDj3xhvu10Ng0wxTUbkllZuoPCMlfI3a11eGlBIX3+SoOT13fSf+wb"
    "M/o="
)), np.float32).reshape((3, 2, 12, 8)).copy()
dy = np.array([[[[0.7794776, 0.1142761],
       [0.6018162, 0.91302764]],
      [[-0.8827697, -0.5271986],
       [0.5756244, -0.9993835]]],
    
     [[[0.45144615, 0.23753332],
       [-0.99189687, -0.7833892]],
      [[-0.7389906, 0.52340454],
       [0.9175433, -0.74488354]]],
    
     [[[0.15950824, -0.37064314],
       [-0.93314224, -0.33090356]],
      [[-0.47283182, 0.40446487],
       [-0.1321439, -0.6750683]]],
    
     [[[0.6637537, -0.14526601],
       [-0.5370942, -0.48999423]],
      [[-0.3077756, 0.22014429],
       [0.28158486, -0.037454583]]],
    
     [[[0.14535274, 0.8253233],
       [-0.24893977, -0.9840509]],
      [[-0.23604855, -0.11737633],
       [-0.83665824, 0.8677935]]],
    
     [[[-0.28980854, -0.97125053],
       [-0.5894668, -0.42709675]],
      [[0.93680674, -0.6385589],
       [0.7467681, 0.17539956]]]], np.float32)
rois = np.array([[22.5, -2.5, 29.166666, 4.1666665],
     [-2.5, 2.9736495, 4.1666665, 22.479887],
     [1.6164591, -2.5, 14.265805, 4.1666665],
     [1.6087787, 3.1325092, 14.68109, 34.819576],
     [22.5, 35.833332, 29.166666, 42.5],
     [22.5, 11.974179, 29.166666, 38.216354]], np.float32)
batch_indices = np.array([0, 0, 1, 1, 2, 2], np.int64)
inputs = {"x": x, "dy": dy, "rois": rois, "batch_indices": batch_indices}

call = partial(roi_align, output_size=[2, 2], spatial_scale=0.30000001192092896, sampling_ratio=2, aligned=True)
result = run(call, inputs, device='cpu', bfloat16=False)

seen = result.astype(np.float64)[[2, 2, 2, 2, 1, 1], [0, 1, 1, 0, 0, 0], [11, 11, 11, 11, 0, 0], [7, 7, 6, 6, 3, 1]]  # the worst elements
expected = np.array([0.11537554554122653, -0.10065973514442628, -0.1488413102794105, -0.0038638290709586826,
     -0.32528285010212327, -0.2840338890436972])
allowed = np.array([7.739e-06, 5.463e-06, 2.18e-06, 1.033e-06, 2.018e-06, 3.044e-06])  # for rounding
print("seen", seen, "expected", expected, sep="\n")
same = (seen == expected) | (np.isnan(seen) & np.isnan(expected)) | np.isinf(allowed)
assert (same | (np.abs(seen - expected) <= allowed)).all(), "the result is wrong"
