"""What the suite `full` adds to `smoke`: the same families with more methods and types, and random calls."""

from conformance.operators.resize.suites import geometries, integer_parts, limits, methods, pairs
from conformance.operators.resize.suites.combining import Groups, cross, in_turn
from conformance.operators.resize.suites.exploring import exploration
from conformance.operators.resize.suites.further_filters import more_further_filters
from conformance.operators.resize.suites.onnx_vocabulary import onnx_vocabulary
from conformance.operators.resize.suites.shared_parts import data_patterns, long_sums, views
from conformance.operators.resize.suites.variants import (
    ALL_BUT_FLOAT32,
    ALL_TYPES,
    EACH_LAYOUT_AND_DIRECTION,
    LAYOUTS,
    MAIN_TYPES,
    OTHER_TYPES,
)
from reference.names import FLOATS

_SEED = 0
_RANDOM_CALLS = 1200
_EVERY_RANK = [*geometries.GENERAL, *geometries.OTHER_RANKS]


def full() -> Groups:
    yield from _conventions()
    yield from _types()
    yield from _crops()
    yield from _small_families()
    yield from _powers_of_two()
    yield from _long_axes()
    yield from _large_tensors()
    yield from _long_sums()
    yield from _data_patterns()
    yield from _lengths()
    yield from exploration(_SEED, _RANDOM_CALLS)
    yield from onnx_vocabulary(dtype=[*MAIN_TYPES, "uint8"], layout=LAYOUTS)
    yield from pairs.every_pair_for_each_kernel()
    yield from limits.more_limits()
    yield from integer_parts.more_quantised()
    yield from integer_parts.more_sixteen_bits()
    yield from views([*geometries.GENERAL, geometries.LINE, geometries.VOLUME], methods.COMMON, ["float32", "uint8"])
    yield from views(geometries.VECTORS_OF_CHANNELS, methods.BASIC, ["float16"])
    yield from more_further_filters()


def _conventions() -> Groups:
    yield from cross("conventions", _EVERY_RANK, methods.EVERY, dtype=MAIN_TYPES, **EACH_LAYOUT_AND_DIRECTION)


def _types() -> Groups:
    yield from in_turn("types", geometries.GENERAL, methods.EVERY, dtype=OTHER_TYPES)


def _crops() -> Groups:
    yield from in_turn("crops", _EVERY_RANK, [methods.CROPS], dtype=ALL_TYPES, extrapolation=[0, -3.5])


def _small_families() -> Groups:
    for name, family in geometries.SMALL_FAMILIES.items():
        yield from in_turn(name, family, methods.EVERY)
        yield from in_turn(name, family, methods.COMMON, dtype=ALL_BUT_FLOAT32)
        yield from in_turn(name, family, [methods.CROPS], roi=[methods.WHOLE_REGION, methods.OVERHANGING_REGION])
        yield from in_turn(name, family, [methods.ALIGN_FLAGS], dtype=MAIN_TYPES)


def _powers_of_two() -> Groups:
    nearest = [methods.EVERY_NEAREST]
    yield from cross("powers-of-two", geometries.POWERS_OF_TWO, nearest, dtype=MAIN_TYPES, **EACH_LAYOUT_AND_DIRECTION)


def _long_axes() -> Groups:
    yield from in_turn("long-axes", [*geometries.LONG, *geometries.LONG_POWERS_OF_TWO], methods.COMMON, dtype=ALL_TYPES)
    yield from in_turn("very-long-axes", geometries.VERY_LONG, methods.COMMON, dtype=MAIN_TYPES)


def _large_tensors() -> Groups:
    yield from cross("large", geometries.LARGE, methods.COMMON, **EACH_LAYOUT_AND_DIRECTION)
    yield from in_turn("large", geometries.LARGE, methods.BASIC, dtype=["float16", "uint8"])
    yield from cross("large", geometries.HUGE, methods.BASIC, **EACH_LAYOUT_AND_DIRECTION)


def _long_sums() -> Groups:
    yield from long_sums(data=["ones", "positive", "uniform"], types=list(FLOATS), gradients_of=methods.COMMON)


def _data_patterns() -> Groups:
    yield from data_patterns([*geometries.GENERAL, geometries.VOLUME], methods.COMMON, [*MAIN_TYPES, "bfloat16"])


def _lengths() -> Groups:
    filters = [methods.DEFAULT_LINEAR_AND_CUBIC, methods.ANTIALIASED]
    yield from cross("lengths", geometries.EACH_LENGTH, filters, dtype=MAIN_TYPES)
