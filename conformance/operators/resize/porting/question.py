"""What the user asked: their call at their shape, with an example for whatever they left open."""

from typing import NamedTuple

from conformance.cases.fields import SHAPE
from conformance.cases.ids import spell
from conformance.cases.model import Case
from conformance.cases.vocabulary import read_field
from conformance.errors import TEXT_SHOWN, InputError
from conformance.operators.resize.porting.examples import Given, Shape, example_extents, example_size, other_examples
from conformance.operators.resize.porting.signatures import Meaning
from conformance.operators.resize.porting.spatial_axes import MOST_COLOURS, spatial_part, spatial_rank
from conformance.operators.resize.porting.sweep import sweep
from conformance.operators.resize.porting.values import COMPUTED, has_computed
from conformance.operators.resize.resolving import LEGAL_RANKS

NOT_WHOLE = "n × scale is not whole, and the call then goes by its scale where a case goes by the sizes"


class Question(NamedTuple):
    cases: list[Case]  # channels first; the first is the user's call
    given: Given
    layout: str  # of the source's input
    notes: list[str]
    unlike_the_call: frozenset[Case] = frozenset()  # for the reason NOT_WHOLE


def _refuse_rounding_up(case: Case) -> None:
    pairs = zip(case.shape[2:], case.sizing_scale or (), strict=True)
    rounded = tuple(round(n * float(scale)) for n, scale in pairs)
    if rounded != case.size:
        raise InputError(
            f"at this shape the call rounds its size to {spell(rounded)}, where the others round down to "
            f"{spell(case.size)}; such a call cannot be checked. One with a dsize can, but it samples other positions"
        )


def _is_whole(case: Case) -> bool:
    return all(n * scale % 1 == 0 for n, scale in zip(case.shape[2:], case.sizing_scale or (), strict=True))


def _whole_first(cases: list[Case], given: Given) -> list[Case]:
    """The first case must be the user's call. Where its shape is an example, another may take its place."""
    candidates = cases[:1] if given.shape else cases
    first = next(filter(_is_whole, candidates), None)
    if first is None:
        where = "at this shape" if given.shape else "at every example shape (give yours with --shape)"
        raise InputError(
            f"{where} {NOT_WHOLE}; such a call cannot be checked. One with a dsize can, but it averages other pixels"
        )
    return list(dict.fromkeys([first, *cases]))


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


def _first_case(meaning: Meaning, shape: Shape, rank: int, shape_is_given: bool) -> tuple[Case, Given]:
    method = meaning.method._asdict()
    if meaning.scale:
        return Case(shape=shape, scale=meaning.scale, **method), Given(shape_is_given, size=True)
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
    if meaning.rounds_size and given.shape:
        _refuse_rounding_up(first)

    cases = list(dict.fromkeys([first, *other_examples(first, given), *sweep(first)]))
    unlike_the_call: frozenset[Case] = frozenset()
    if meaning.whole_sizes_only:
        cases = _whole_first(cases, given)
        unlike_the_call = frozenset(case for case in cases if not _is_whole(case))
    return Question(cases, given, meaning.layout, [*meaning.notes, *_notes(first, given)], unlike_the_call)
