"""The suite `smoke`: each family of geometries, with the methods and types most likely to break on it."""

from conformance.cases.dice import Dice
from conformance.cases.fields import Fields
from conformance.cases.inputs import VIEWS
from conformance.operators.resize.suites import geometries, integer_parts, limits, methods, pairs, quantisations
from conformance.operators.resize.suites.combining import Groups, cross, in_turn, sampled
from conformance.operators.resize.suites.further_filters import further_filters
from conformance.operators.resize.suites.models import share_of_models
from conformance.operators.resize.suites.onnx_vocabulary import onnx_vocabulary
from conformance.operators.resize.suites.sequences import sequences
from conformance.operators.resize.suites.shared_parts import data_patterns, long_sums, views
from conformance.operators.resize.suites.variants import (
    ALL_BUT_FLOAT32,
    BYTES,
    DIRECTIONS,
    EACH_LAYOUT_AND_DIRECTION,
    LAYOUTS,
    MAIN_TYPES,
    OTHER_TYPES,
)
from reference.names import HALVES
from reference.operators.resize import ROUNDINGS

_SEED = 1


def smoke() -> Groups:
    """A case that two parts give belongs to the group of the earlier one."""
    yield from _conventions()
    yield from _types()
    yield from _crops()
    yield from _small_families()
    yield from _vector_paths()
    yield from _rare_conventions()
    yield from _powers_of_two()
    yield from _long_axes()
    yield from _very_long_axes()
    yield from _medium_tensors()
    yield from _fast_paths()
    yield from _extreme_ratios()
    yield from _large_tensors()
    yield from _long_sums()
    yield from _data_patterns()
    yield from _align_flags()
    yield from _size_sources()
    yield from _paddle_lite_x86()
    yield from _exact_ratios()
    yield from _integer_constants()
    yield from _integer_bias()
    yield from onnx_vocabulary()
    yield from _past_the_end()
    yield from _ratios_near_one()
    yield from _large_values()
    yield from _beyond_2_24()
    yield from pairs.every_pair()
    yield from pairs.every_level_for_each_kernel()
    yield from limits.limits()
    yield from share_of_models()
    yield from integer_parts.quantised()
    yield from integer_parts.sixteen_bits()
    yield from _views()
    yield from sequences()
    yield from further_filters()


def _conventions() -> Groups:
    yield from in_turn("conventions", geometries.GENERAL, methods.EVERY)
    yield from cross("conventions", geometries.GENERAL, methods.COMMON, **EACH_LAYOUT_AND_DIRECTION)


def _types() -> Groups:
    yield from cross("types", geometries.BY_SIZE, methods.COMMON, dtype=ALL_BUT_FLOAT32, **EACH_LAYOUT_AND_DIRECTION)
    others = [geometries.BY_SCALE, geometries.LINE, geometries.VOLUME]
    yield from in_turn("types", others, methods.COMMON, dtype=ALL_BUT_FLOAT32)


def _crops() -> Groups:
    crops = [methods.CROPS]
    yield from in_turn("crops", [*geometries.BY_SIZE, geometries.LINE, geometries.VOLUME, geometries.TO_ONE_ROW], crops)

    region_per_axis = "0.1x-0.2x0.8x1.1"
    yield from in_turn("crops", [geometries.GROWING], crops, roi=region_per_axis, dtype=[*MAIN_TYPES, "uint8"])

    exact_in_binary = [methods.WHOLE_REGION, "-0.25x1.25"]
    family = [geometries.TWICE_AND_HALF_BETWEEN_CORNERS]
    yield from cross("crops", family, crops, roi=exact_in_binary, rounding=list(ROUNDINGS))


def _small_families() -> Groups:
    dice = Dice(_SEED)
    for name, family in geometries.SMALL_FAMILIES.items():
        yield from cross(name, family, methods.PLAIN, **EACH_LAYOUT_AND_DIRECTION)
        yield from in_turn(name, family, methods.WIDE)
        for geometry in family:
            yield from _drawn_types_and_options(name, geometry, dice)


def _drawn_types_and_options(name: str, geometry: Fields, dice: Dice) -> Groups:
    yield from cross(name, [geometry], methods.BASIC, dtype="float16", layout=dice.pick(LAYOUTS), direction=DIRECTIONS)

    common = [methods.NEAREST_FLOOR, methods.LINEAR, dice.pick(methods.COMMON)]
    yield from sampled(name, geometry, common, dice, OTHER_TYPES)

    with_every_option = [methods.EVERY_NEAREST, dice.pick(methods.EVERY), methods.EVERY_LANCZOS]
    yield from sampled(name, geometry, with_every_option, dice, ["float32"])


def _vector_paths() -> Groups:
    """They are written for one type and layout at a time."""
    family = geometries.VECTORS_OF_CHANNELS
    narrow_types = ["float16", "bfloat16", "uint8"]
    yield from cross("channels", family, methods.BASIC, dtype=narrow_types, layout="NHWC", direction=DIRECTIONS)


def _rare_conventions() -> Groups:
    """On the families where they differ from half_pixel."""
    rare = [methods.IN_RARE_CONVENTIONS]
    yield from in_turn("unit-axes", geometries.UNIT_AXES, rare, coordinates="pytorch_half_pixel")
    yield from in_turn("deceptive-scales", geometries.MAIN_DECEPTIVE_SCALES, rare)


def _powers_of_two() -> Groups:
    nearest = [methods.EVERY_NEAREST]
    yield from in_turn("powers-of-two", geometries.POWERS_OF_TWO, nearest, coordinates=methods.COMMON_CONVENTIONS)
    yield from in_turn("powers-of-two", [geometries.TWICE_AND_HALF], nearest, dtype=MAIN_TYPES)
    yield from cross("powers-of-two", geometries.LONG_POWERS_OF_TWO, nearest, coordinates=methods.COMMON_CONVENTIONS)


def _long_axes() -> Groups:
    yield from in_turn("long-axes", geometries.LONG, methods.PLAIN, dtype=MAIN_TYPES)

    fewer = [geometries.LONG_ROWS_GROWING, geometries.LONG_COLUMN_SHRINKING, geometries.LONG_COLUMN_GROWING]
    more_types = [*MAIN_TYPES, "bfloat16", "float64", "uint8"]
    yield from in_turn("long-axes", fewer, [*methods.BASIC, *methods.WIDE], dtype=more_types)


def _very_long_axes() -> Groups:
    yield from in_turn("very-long-axes", geometries.VERY_LONG_IN_AND_OUT, methods.BASIC)

    linear_and_boxes = {"mode": ["linear", "area", "adaptive"]}
    yield from in_turn("very-long-axes", geometries.VERY_LONG_IN_OR_OUT, [methods.NEAREST_ROUNDED, linear_and_boxes])


def _medium_tensors() -> Groups:
    yield from in_turn("large", geometries.MEDIUM, methods.PLAIN, dtype=[*MAIN_TYPES, "uint8"])
    yield from in_turn("large", [geometries.MEDIUM_ROW], methods.WIDE)


def _fast_paths() -> Groups:
    basic_and_boxes = [*methods.BASIC, methods.BOXES]
    yield from cross("fast-paths", geometries.FAST_PATHS, basic_and_boxes, dtype=OTHER_TYPES, layout=LAYOUTS)


def _extreme_ratios() -> Groups:
    yield from cross("near-misses", geometries.NEAR_MISSES, methods.NEAREST)
    yield from in_turn("wide-windows", geometries.WIDE_WINDOWS, methods.WIDE)


def _large_tensors() -> Groups:
    yield from cross("large", geometries.LARGE_INPUT_PLANES, methods.BASIC, **EACH_LAYOUT_AND_DIRECTION)
    others = [geometries.LARGE_OUTPUT_PLANE, *geometries.MANY_PLANES, geometries.LARGE_VOLUME]
    yield from in_turn("large", others, methods.BASIC)
    yield from in_turn("large", [geometries.LARGE_HALVED], methods.WIDE)
    yield from cross("large", [geometries.VIDEO_FRAME], [methods.NEAREST_FLOOR, methods.DEFAULT_LINEAR])


def _long_sums() -> Groups:
    yield from long_sums(data=["ones"], types=["float32", *HALVES], gradients_of=methods.BASIC)
    yield from long_sums(data=["positive"], types=["float16"], gradients_of=methods.BASIC)


def _data_patterns() -> Groups:
    yield from data_patterns(geometries.BY_SIZE, [*methods.BASIC, *methods.AVERAGING], MAIN_TYPES)


def _align_flags() -> Groups:
    family = geometries.FOR_ALIGN_FLAGS
    yield from cross("align-flags", family, [methods.ALIGN_FLAGS], dtype=MAIN_TYPES, **EACH_LAYOUT_AND_DIRECTION)


def _size_sources() -> Groups:
    """Paddle takes the size from several arguments, and a kernel must know which of them wins."""
    combinations: list[Fields] = [
        {"size": "6x6", "scale": 1.5},
        {"scale": 2, "scale_tensor": 1.75},
        {"out_size": "5x9"},
        {"out_size": "5x9", "scale": 2},
        {"out_size": "6x10", "scale_tensor": 2},
        {"size_tensor": "4x7", "out_size": "5x9", "scale": 3, "size": "6x6"},
    ]
    flags = {**methods.ALIGN_FLAGS, "align_corners": False, "direction": DIRECTIONS}
    for sources in combinations:
        group = {"name": "size-sources", "shape": "1x1x3x5", **sources, **flags}
        yield group
        yield {**group, "dtype": "float16", "layout": "NHWC"}


def _paddle_lite_x86() -> Groups:
    sources = {"size": 80, "scale": 2, "out_size": 80}
    call = {"shape": "1x3x40x40", "mode": "nearest", "data": "ramp_from_5", **sources, "align_corners": False}
    yield {"name": "paddle-lite-x86", **call}


def _exact_ratios() -> Groups:
    yield from in_turn("exact-ratios", geometries.EXACT_RATIOS, [methods.EVERY_NEAREST])


def _integer_constants() -> Groups:
    """A constant image must come back exactly."""
    constants: Fields = {"dtype": BYTES, "layout": LAYOUTS, "data": ["all_low", "all_mid", "all_high"]}
    yield from cross("constants", geometries.BY_SIZE, [methods.NEAREST_FLOOR, *methods.WEIGHTED], **constants)
    yield from cross("constants", geometries.RGB_TWICE_OR_HALF, [{"mode": ["linear", "cubic", "area"]}], **constants)
    yield from cross("constants", [geometries.LINE, geometries.VOLUME], [methods.DEFAULT_LINEAR], **constants)


def _integer_bias() -> Groups:
    yield from cross("bias", geometries.BIAS_PLANES, methods.WEIGHTED, dtype=BYTES, layout=LAYOUTS)
    yield from cross("bias", geometries.BIAS_OTHER_RANKS, [methods.DEFAULT_LINEAR], dtype=BYTES, layout=LAYOUTS)


def _past_the_end() -> Groups:
    """The scale drives the coordinates, and the size asks for more outputs than it leaves room for."""
    flags = {**methods.ALIGN_FLAGS, "align_corners": False}
    family: list[Fields] = [{"shape": "2x2x3x5", "out_size": "9x14", "scale": 1.5}]
    yield from cross("size-sources", family, [flags], dtype=MAIN_TYPES, **EACH_LAYOUT_AND_DIRECTION)


def _ratios_near_one() -> Groups:
    yield from in_turn("long-axes", geometries.LONG_NEAR_ONE, methods.PLAIN, dtype=["float32", "uint8"])


def _large_values() -> Groups:
    """Of both signs, and so that the difference of two still fits the type."""
    convex = [methods.NEAREST_FLOOR, methods.LINEAR, *methods.AVERAGING]
    family = [*geometries.BY_SIZE, *geometries.RGB_TWICE_OR_HALF]
    yield from cross("data", family, convex, dtype="float16", layout=LAYOUTS, data="signed_half_max")


def _beyond_2_24() -> Groups:
    """The call that is cheapest to judge. `models` has the others."""
    yield from cross("large", [geometries.BEYOND_2_24], [methods.NEAREST_FLOOR], dtype="uint8", layout=LAYOUTS)


def _views() -> Groups:
    nearest_and_linear = [methods.NEAREST_FLOOR, methods.DEFAULT_LINEAR]
    yield from views(geometries.FOR_VIEWS, nearest_and_linear)
    yield from views([geometries.SHRINKING], [{"mode": ["cubic", "area", "adaptive"]}, methods.ANTIALIASED_LINEAR])
    yield from views([geometries.GROWING], nearest_and_linear, ["float16", "int8"])
    rows = [geometries.BATCH_OF_ROWS]
    yield from cross("views", rows, nearest_and_linear, view="cropped", dtype=[*MAIN_TYPES, "uint8"], layout=LAYOUTS)
    quantised = quantisations.of_type("int8", quantisations.COARSER)
    yield from cross("views", [geometries.GROWING], nearest_and_linear, view=list(VIEWS), **quantised, layout=LAYOUTS)
