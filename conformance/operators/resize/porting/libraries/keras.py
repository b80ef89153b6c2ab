"""Keras 3's resizing layers and ops.image.resize, as they are on TensorFlow."""

from functools import partial

from conformance.operators.resize.porting.libraries import runners
from conformance.operators.resize.porting.libraries.methods import NEAREST_FLOOR
from conformance.operators.resize.porting.libraries.tensorflow import image_resize_method
from conformance.operators.resize.porting.signatures import Arguments, Function, Library, Meaning, Parameter, reject
from conformance.operators.resize.porting.values import (
    extent_or_computed,
    flag,
    harmless,
    has_computed,
    one_of,
    refused,
    size_or_sizes,
    sizes,
)

_INTERPOLATIONS = ("bilinear", "nearest", "bicubic", "lanczos3", "lanczos5")
_ON_TENSORFLOW = "This holds for Keras on TensorFlow. On another backend the call may mean otherwise."


def _input_axes(arguments: Arguments) -> str:
    return "NCHW" if arguments.get("data_format") == "channels_first" else "NHWC"


def _resize(arguments: Arguments) -> Meaning:
    size = arguments["size"] if "size" in arguments else (arguments["height"], arguments["width"])
    method = image_resize_method(arguments["interpolation"], arguments["antialias"])
    return Meaning(method, size, input_axes=_input_axes(arguments), notes=(_ON_TENSORFLOW,))


def _up_sampling(arguments: Arguments, rank: int) -> Meaning:
    factors, interpolation = arguments["size"], arguments.get("interpolation", "nearest")
    reject(has_computed(factors), "size holds its factors, so write their values out")
    reject(rank == 1 and isinstance(factors, tuple), "size must be one number")
    if interpolation == "nearest":  # it repeats each pixel
        return Meaning(NEAREST_FLOOR, scale=factors, ranks=(rank,), input_axes=_input_axes(arguments))
    method = image_resize_method(interpolation, antialias=False)
    return Meaning(method, scale=factors, input_axes=_input_axes(arguments), notes=(_ON_TENSORFLOW,))


_FORMAT = Parameter("data_format", one_of("channels_last", "channels_first"), None)
_INTERPOLATION = Parameter("interpolation", one_of(*_INTERPOLATIONS, "area"), "bilinear")
_ANTIALIAS = Parameter("antialias", flag, False)
_ASPECT = (
    Parameter("crop_to_aspect_ratio", refused("it crops the image first", False), False),
    Parameter("pad_to_aspect_ratio", refused("it pads the image first", False), False),
    Parameter("fill_mode", harmless, "constant"),
    Parameter("fill_value", harmless, 0.0),
)
OF_EVERY_LAYER = (
    Parameter("name", harmless, None),
    Parameter("input_shape", harmless, None),
    Parameter("dtype", refused("it computes in that type", "float32"), None),
)


def _up_sampling_layer(rank: int, *parameters: Parameter) -> Function:
    name = f"UpSampling{rank}D"
    size = Parameter("size", size_or_sizes, (2,) * rank if rank > 1 else 2)
    meaning = partial(_up_sampling, rank=rank)
    return Function(f"keras.layers.{name}", meaning, (size, *parameters), OF_EVERY_LAYER, other_names=(name,))


_HEIGHT_AND_WIDTH = (Parameter("height", extent_or_computed), Parameter("width", extent_or_computed))
LIBRARY = Library(
    "keras",
    (
        Function(
            "keras.ops.image.resize",
            _resize,
            (Parameter("images", harmless), Parameter("size", sizes), _INTERPOLATION, _ANTIALIAS, *_ASPECT, _FORMAT),
        ),
        Function(
            "keras.layers.Resizing",
            _resize,
            (*_HEIGHT_AND_WIDTH, _INTERPOLATION, *_ASPECT, _ANTIALIAS, _FORMAT),
            OF_EVERY_LAYER,
            other_names=("Resizing", "keras.layers.experimental.preprocessing.Resizing"),
            size_parameters=("height", "width"),
        ),
        _up_sampling_layer(1),
        _up_sampling_layer(2, _FORMAT, Parameter("interpolation", one_of(*_INTERPOLATIONS, any_case=True), "nearest")),
        _up_sampling_layer(3, _FORMAT),
    ),
    runners.as_tensorflow_tensor,
    "NHWC",
    {r"(tf|tensorflow)\.keras": "keras", "layers": "keras.layers", r"ops\.image": "keras.ops.image"},
)
