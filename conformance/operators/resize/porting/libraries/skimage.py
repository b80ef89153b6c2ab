"""scikit-image's resize, rescale and resize_local_mean."""

from dataclasses import replace
from typing import Any

from conformance.operators.resize.porting.libraries import runners
from conformance.operators.resize.porting.libraries.scipy import ORDER, spline_method
from conformance.operators.resize.porting.libraries.size_rules import ROUNDED_TO_1_OR_MORE
from conformance.operators.resize.porting.signatures import (
    ANY_RANK,
    Arguments,
    Function,
    Library,
    Meaning,
    Parameter,
    reject,
)
from conformance.operators.resize.porting.values import flag, harmless, in_array, number, one_of, refused, scales, sizes
from reference.operators.resize import Method

_EDGES = {"reflect": "reflect", "symmetric": "symmetric", "edge": "repeat", "wrap": "wrap", "constant": "zeros"}
_UNIT_RANGE = "From uint8 it returns floats between 0 and 1, unless preserve_range=True."
_BLURRED_NEAREST = (
    "With order=0 it blurs {} before it shrinks them, which mixes the labels of a mask. anti_aliasing=False stops that."
)
_CLIPS = "It then clips the result to the input's range, which the meaning leaves out. clip=False stops that."


def _with_range(meaning: Meaning, arguments: Arguments) -> Meaning:
    if arguments["preserve_range"] or arguments.get("order") == 0:
        return meaning
    return replace(meaning, to_unit_range=True, traps=(*meaning.traps, _UNIT_RANGE))


def _without_size(arguments: Arguments) -> Meaning:
    order = 1 if arguments["order"] is None else arguments["order"]
    edges, blur = _EDGES[arguments["mode"]], arguments["anti_aliasing"] is not False
    reject(edges == "zeros" and arguments["cval"], "a cval other than 0 is not read")
    meaning = Meaning(spline_method(order, "half_pixel", edges), ranks=ANY_RANK)
    if blur and order == 0:
        trap = _BLURRED_NEAREST.format(
            "images of any type" if arguments["anti_aliasing"] else "floats, but not integers,"
        )
        meaning = replace(meaning, method=Method("box", edges=edges, blur=True), traps=(trap,))
    elif blur:
        meaning = replace(meaning, method=meaning.method._replace(edges=edges, blur=True))
    leaves_the_range = order > 1 or meaning.method.edges == "zeros"
    if arguments["clip"] and leaves_the_range:
        meaning = replace(meaning, clips=True, notes=(_CLIPS,))
    return _with_range(meaning, arguments)


def _with_output_shape(meaning: Meaning, output_shape: Any) -> Meaning:
    """A last axis that it leaves out is kept, as the channels."""
    lists_channels_or_depth = isinstance(output_shape, tuple) and len(output_shape) > 2
    return replace(meaning, size=output_shape, every_axis=lists_channels_or_depth, any_axes=lists_channels_or_depth)


def _resize(arguments: Arguments) -> Meaning:
    return _with_output_shape(_without_size(arguments), arguments["output_shape"])


def _rescale(arguments: Arguments) -> Meaning:
    scale, channel_axis = arguments["scale"], arguments["channel_axis"]
    meaning = replace(_without_size(arguments), scale=scale, size_rule=ROUNDED_TO_1_OR_MORE)
    if channel_axis is None:
        advice = "" if isinstance(scale, tuple) else "channel_axis=-1"
        return replace(meaning, input_axes="HW", every_axis=True, any_axes=True, sparing_channels=advice)
    if channel_axis == 0:
        return replace(meaning, input_axes="CHW")
    return meaning if channel_axis == -1 else replace(meaning, ranks=(channel_axis,))


def _resize_local_mean(arguments: Arguments) -> Meaning:
    meaning = _with_range(Meaning(Method("area"), ranks=ANY_RANK), arguments)
    return _with_output_shape(meaning, arguments["output_shape"])


_IMAGE, _OUTPUT_SHAPE = Parameter("image", harmless), Parameter("output_shape", in_array(sizes))
_PRESERVE_RANGE = Parameter("preserve_range", flag, False)
_OPTIONS = (
    Parameter("order", ORDER, None),
    Parameter("mode", one_of(*_EDGES), "reflect"),
    Parameter("cval", number, 0),
    Parameter("clip", flag, True),
    _PRESERVE_RANGE,
    Parameter("anti_aliasing", flag, None),
    Parameter("anti_aliasing_sigma", refused("a blur of another width is no meaning of the suite's"), None),
)
LIBRARY = Library(
    "skimage",
    (
        Function(
            "skimage.transform.resize", _resize, (_IMAGE, _OUTPUT_SHAPE, *_OPTIONS), size_parameters=("output_shape",)
        ),
        Function(
            "skimage.transform.rescale",
            _rescale,
            (_IMAGE, Parameter("scale", in_array(scales)), *_OPTIONS),
            (Parameter("channel_axis", one_of(-1, 0, 2, 3), None),),
        ),
        Function(
            "skimage.transform.resize_local_mean",
            _resize_local_mean,
            (
                _IMAGE,
                _OUTPUT_SHAPE,
                Parameter("grid_mode", refused("it aligns the corners", True), True),
                _PRESERVE_RANGE,
            ),
            (Parameter("channel_axis", one_of(-1), None),),
            size_parameters=("output_shape",),
        ),
    ),
    runners.as_it_is,
    "HWC",
    {"ski": "skimage", "transform": "skimage.transform"},
)
