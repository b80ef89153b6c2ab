"""What the user asked: their call at their shape, with an example for whatever they left open."""

from collections.abc import Iterator
from typing import NamedTuple

from conformance.cases.fields import SHAPE
from conformance.cases.ids import spell
from conformance.cases.model import Case, changed
from conformance.cases.vocabulary import read_field
from conformance.errors import TEXT_SHOWN, InputError
from conformance.operators.resize.case import extent_pairs
from conformance.operators.resize.porting.examples import Given, example_extents, example_size, other_examples
from conformance.operators.resize.porting.libraries.size_rules import ROUNDED_DOWN
from conformance.operators.resize.porting.signatures import Meaning, Shape
from conformance.operators.resize.porting.spatial_axes import MOST_COLOURS, spatial_part, spatial_rank
from conformance.operators.resize.porting.sweep import sweep
from conformance.operators.resize.porting.values import COMPUTED, has_computed
from conformance.operators.resize.resolving import LEGAL_RANKS
from reference.operators.curves import CURVES

_ALIASES_BEYOND = 2  # the ratio beyond which a linear filter without antialias skips inputs
_MODE_NOTE = "This does not hold for an image of mode P or 1, which Pillow resizes by NEAREST, or for one with alpha."


class Question(NamedTuple):
    cases: list[Case]  # channels first; the first is the user's call
    given: Given
    meaning: Meaning  # with values for the spatial axes alone
    notes: list[str]
    traps: list[str]


def _read_shape(text: str) -> Shape:
    shape: Shape = read_field(SHAPE, text)
    if len(shape) not in LEGAL_RANKS or min(shape) < 1:
        shown = text[:TEXT_SHOWN]
        raise InputError(f"--shape needs N, C and one to three extents, such as 1x3x224x224, not {shown!r}")
    return shape


def _notes(first: Case, given: Given) -> list[str]:
    notes = []
    if given.written_axes:
        notes.append("A part of the size is not written out, so that part is an example here.")
    elif not given.size:
        notes.append("The size is not written out, so the sizes here are examples. A scale may give another answer.")
    if not given.shape:
        notes.append("The input's shape is an example. Give yours with --shape: the answer may depend on it.")
    elif first.shape[-1] <= MOST_COLOURS < first.shape[1]:  # it looks channels last
        notes.append(f"--shape is channels first: this is {first.shape[1]} channels of {spell(first.shape[2:])}.")
    return notes


def _traps_at_own_shape(first: Case, meaning: Meaning) -> Iterator[str]:
    extents = first.shape[2:]
    if meaning.size_rule and meaning.scale:
        size, rounded_down = meaning.size_at(extents), ROUNDED_DOWN.size(extents, meaning.scale_for(len(extents)))
        if size != rounded_down:
            yield f"It rounds its size to {spell(size)}, where torch and ONNX round down to {spell(rounded_down)}."
    ratio = max(n / m for n, m in extent_pairs(first))
    if ratio > _ALIASES_BEYOND and first.mode in CURVES and not (first.antialias or first.blur):
        yield f"It shrinks by {ratio:.3g} without antialias, so fine detail turns into noise."


def _first_case(meaning: Meaning, shape: Shape, rank: int, shape_is_given: bool) -> tuple[Case, Given]:
    method = meaning.method._asdict()
    if meaning.size_rule and not meaning.scale_drives:
        size = meaning.size_at(shape[2:])
        if min(size) < 1:
            raise InputError(f"at {spell(shape[2:])} this call leaves the size {spell(size)}")
        return Case(shape=shape, size=size, **method), Given(shape_is_given, size=True, by_rule=True)
    if meaning.scale:
        return Case(shape=shape, scale=meaning.scale, **method), Given(shape_is_given, size=True, by_rule=True)
    if not has_computed(meaning.size):
        return Case(shape=shape, size=meaning.size, **method), Given(shape_is_given, size=True)

    written = meaning.size if isinstance(meaning.size, tuple) else (COMPUTED,) * rank
    written_axes = tuple(axis for axis, m in enumerate(written) if m is not COMPUTED)
    given = Given(shape_is_given, size=False, written_axes=written_axes)
    return Case(shape=shape, size=example_size(written), **method), given


def pose(meaning: Meaning, shape_text: str | None) -> Question:
    own_shape = None if shape_text is None else _read_shape(shape_text)
    meaning, batch, channels = spatial_part(meaning, own_shape)
    rank = spatial_rank(meaning, own_shape)
    shape = own_shape or (batch, channels, *example_extents(rank, meaning.scale))
    first, given = _first_case(meaning, shape, rank, shape_is_given=own_shape is not None)
    if meaning.clips_zero_edges:
        first = changed(first, data="offset")
    cases = list(dict.fromkeys([first, *other_examples(first, given), *sweep(first, meaning)]))

    notes = [*meaning.notes, *([_MODE_NOTE] if meaning.depends_on_mode else []), *_notes(first, given)]
    if meaning.size_rule:
        notes.insert(0, f"Its size follows from the input: {meaning.size_rule.words}.")
    traps = [*meaning.traps, *(_traps_at_own_shape(first, meaning) if given.everything else ())]
    return Question(cases, given, meaning, notes, traps)
