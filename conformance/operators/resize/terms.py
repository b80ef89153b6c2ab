"""The words of a resize, for the readers of a report."""

from conformance.reports.terms import Pitfall, Terms
from reference.operators.resize import MODE_ALIASES

_MEANINGS = {
    "resize": "Gives an image other extents. In its formulas, n is an input's extent and m the output's.",
    "nearest": "Each output copies one input pixel.",
    "linear": "Weighs the two pixels around a position, on each axis: bilinear in 2-D, trilinear in 3-D.",
    "cubic": "Weighs four pixels on each axis: bicubic in 2-D. Its parameter a is −0.75 or −0.5 in most libraries.",
    "area": "The mean of the pixels that an output covers, each weighed by its overlap.",
    "adaptive": "The mean of all the whole pixels that an output touches.",
    **{f"lanczos{radius}": f"A windowed sinc filter of radius {radius}." for radius in (3, 4, 5)},
    "box": "A flat filter, one pixel wide.",
    "hamming": "A sinc filter in a Hamming window, as in Pillow.",
    "gaussian": "A Gaussian filter of σ = 1/2, as in TensorFlow.",  # noqa: RUF001
    "mitchell": "Mitchell and Netravali's cubic filter, as in TensorFlow.",
    **{f"mks{year}": f"The Magic Kernel Sharp filter of {year}, as in Pillow." for year in (2013, 2021)},
    **{f"spline{degree}": f"The spline of degree {degree} through all the inputs." for degree in (2, 3, 4, 5)},
    "antialias": "The filter is widened when shrinking, so that every input pixel counts.",
    "blur": "A Gaussian blur before shrinking, which is how scikit-image antialiases.",
    "edges": "What a filter reads beyond the image. Before the pixels a b c it finds a a, unless the row says "
    "reflect (c b), symmetric (b a), wrap (b c) or zeros.",
    "half_pixel": "The outer edges of the two images coincide: output i reads (i + ½) × n/m − ½. "
    "It is torch's align_corners=False.",
    "asymmetric": "The first pixels coincide: output i reads i × n/m.",
    "align_corners": "The centres of the first and of the last pixels coincide: output i reads i × (n − 1)/(m − 1).",
    "pytorch_half_pixel": "As half_pixel, but an output extent of 1 reads pixel 0.",
    "half_pixel_symmetric": "As half_pixel, but kept centred where n × scale is not whole.",
    "tf_crop_and_resize": "As align_corners, across a region of the input.",
    "tf_half_pixel_for_nn": "Output i reads (i + ½) × n/m. ONNX had it in opsets 11 and 12.",
    "floor": "Nearest takes the pixel at or before the position.",
    "ceil": "Nearest takes the pixel at or after the position.",
    "round_prefer_floor": "Nearest takes the closest pixel, and the earlier one half way between two.",
    "round_prefer_ceil": "Nearest takes the closest pixel, and the later one half way between two.",
    "align_mode": "Paddle's flag. For linear, 0 means pytorch_half_pixel and 1 means asymmetric.",
    "by size": "The call gives the output's extents.",
    "by scale": "The call gives a factor for each axis.",
    "keeping the aspect ratio": "The size is one that the output just fits or just covers, at one scale for all axes.",
}
_PILLOWS_FILTERS = {
    "NEAREST": "Nearest-exact",
    "BILINEAR": "linear antialias half_pixel",
    "BICUBIC": "cubic antialias half_pixel",
    "LANCZOS": "lanczos3 antialias half_pixel",
}
_SYNONYMS = {
    **MODE_ALIASES,
    "trilinear": "linear 3-D",  # an answer says nothing of whether a backend takes 3-D input
    **dict.fromkeys(("interpolate", "interpolation", "upsample", "upsampling", "resample"), "resize"),
    **dict.fromkeys(("antialiased", "antialiasing", "antialias=True"), "antialias"),
    **dict.fromkeys(("half_pixel_centers", "align_corners=False"), "half_pixel"),
    "align_corners=True": "align_corners",
    "nearest_neighbor": "nearest",
    "nearest_neighbour": "nearest",
    "scale_factor": "by scale",
    "INTER_LANCZOS4": "lanczos4",
    **{f"{owner}.{name}": meant for owner in ("Image", "Resampling") for name, meant in _PILLOWS_FILTERS.items()},
}
_TENSORFLOW = ("tf", "tensorflow")
_PILLOW = ("pil", "pillow")
_LINEAR_OR_CUBIC = ("linear", "bilinear", "cubic", "bicubic")
_PITFALLS = (
    Pitfall(
        (*_TENSORFLOW, *_PILLOW, "jax"),
        ("nearest", "nearest_neighbor"),
        "The nearest of tf.image.resize, jax.image.resize and Pillow is the call “Nearest-exact”.",
    ),
    Pitfall(
        ("align_corners",),
        ("nearest", "nearest_neighbor", "resize_nearest_neighbor", "resize_bilinear"),
        "In TensorFlow 1, and for Paddle's nearest, align_corners=False is not half_pixel: type asymmetric instead.",
    ),
    Pitfall(_PILLOW, _LINEAR_OR_CUBIC, "Pillow always antialiases, so its calls are those with “antialias”."),
    Pitfall(
        ("torchvision", "transforms", "jax"),
        ("resize", *_LINEAR_OR_CUBIC),
        "torchvision's Resize and jax.image.resize antialias by default, so their calls are those with “antialias”.",
    ),
    Pitfall(
        (*_TENSORFLOW, "jax"),
        ("cubic", "bicubic"),
        "The bicubic of tf.image.resize and jax.image.resize has a = −0.5, so it is not the call “Bicubic”. "
        "Without antialias it is no everyday call, and the full matrix counts it under cubic.",
    ),
    Pitfall(
        ("torch", "pytorch", "paddle", "interpolate", "upsample"),
        ("area",),
        "The area of torch and Paddle is the call “Adaptive average”. For its rows of the matrix, type adaptive.",
    ),
)

TERMS = Terms(_MEANINGS, _SYNONYMS, _PITFALLS)
