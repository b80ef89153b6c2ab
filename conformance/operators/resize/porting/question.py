"""What the user asked: their call at their shape, with an example for whatever they left open."""

import contextlib
import math
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from conformance.cases.ids import spell
from conformance.cases.model import Case, changed
from conformance.cases.vocabulary import read_field
from conformance.errors import InputError
from conformance.operators.resize.porting.signatures import Meaning
from conformance.operators.resize.porting.sweep import sweep
from conformance.operators.resize.porting.values import COMPUTED

Shape = tuple[int, ...]

_EXAMPLE_BATCH_AND_CHANNELS = (1, 3)
_EXAMPLE_EXTENTS = (6, 24, 40)
_EXAMPLE_SIZE = (9, 36, 25)
_MOST_COLOURS = 4  # without --shape, an axis that is no longer than this may be the channels
_USUAL_RANK = 2
NOT_WHOLE = "n × scale is not whole, and the call then goes by its scale where a case goes by the sizes"


@dataclass(frozen=True)
class Given:
    """Which parts of the first case are the user's own. The others are examples."""

    shape: bool = False
    size: bool = False  # all of it, or the scale
    written_axes: tuple[int, ...] = ()  # of a size that is given in part, the spatial axes whose extent is

    @property
    def everything(self) -> bool:
        return self.shape and self.size

    def fits(self, case: Case, first: Case) -> bool:
        """Whether the case could be the user's call."""
        same_size = bool(first.sizing_scale) or case.size == first.size
        same_extents = all(case.size[axis] == first.size[axis] for axis in self.written_axes)
        return (not self.shape or case.shape == first.shape) and (not self.size or same_size) and same_extents


class Question(NamedTuple):
    cases: list[Case]  # channels first; the first is the user's call
    given: Given
    layout: str  # of the source's input
    notes: list[str]
    unlike_the_call: frozenset[Case] = frozenset()  # for the reason NOT_WHOLE


class _Split(NamedTuple):
    """A list with a value for every axis, taken apart."""

    layout: str
    batch: Any
    channels: Any
    spatial: tuple[Any, ...]


def _splits(values: tuple[Any, ...], rank: int, any_axes: bool) -> list[_Split]:
    """The ways to find `rank` spatial axes in the list, channels first before channels last."""
    others = len(values) - rank
    if others == 2:
        return [_Split("NCHW", values[0], values[1], values[2:]), _Split("NHWC", values[0], values[-1], values[1:-1])]
    if others == 1 and any_axes:
        return [_Split("NCHW", COMPUTED, values[0], values[1:]), _Split("NHWC", COMPUTED, values[-1], values[:-1])]
    if others == 0 and any_axes:
        return [_Split("NCHW", COMPUTED, COMPUTED, values)]
    return []


def _split(meaning: Meaning, shape: Shape | None) -> _Split | None:
    """The spatial part of a size or scale that lists every axis, or None where that cannot be told."""
    values = meaning.scale or meaning.size
    if shape:
        rank = len(shape) - 2
    elif meaning.any_axes:
        rank = max(len(values) - 2, min(len(values), _USUAL_RANK))
    else:
        rank = len(values) - 2
    splits = _splits(values, rank, meaning.any_axes) if 1 <= rank <= 3 else []

    if meaning.scale:
        fitting = [split for split in splits if split.batch == split.channels == 1][:1]
    elif shape:
        fitting = [s for s in splits if s.batch in (shape[0], COMPUTED) and s.channels in (shape[1], COMPUTED)]
    else:
        fitting = [split for split in splits if split.channels is COMPUTED or split.channels <= _MOST_COLOURS]
        fitting = fitting or splits
    if not fitting:
        shown = ", ".join("?" if value is COMPUTED else str(value) for value in values)
        of_shape = f" of --shape {spell(shape)}, which gives N, C and then the extents" if shape else ""
        raise InputError(f"[{shown}] must list every axis, and keep the batch and the channels{of_shape}")
    ambiguous = len({split.spatial for split in fitting}) > 1
    return None if ambiguous and meaning.any_axes else fitting[0]


def _spatial_only(meaning: Meaning, shape: Shape | None) -> tuple[Meaning, Shape]:
    """The meaning with values for the spatial axes alone, and the batch and channels for an example."""
    if not meaning.every_axis or not isinstance(meaning.scale or meaning.size, tuple):
        return meaning, _EXAMPLE_BATCH_AND_CHANNELS
    split = _split(meaning, shape)
    if split is None:
        note = "The call does not show which of its axes are resized."
        return replace(meaning, size=COMPUTED, notes=(*meaning.notes, note)), _EXAMPLE_BATCH_AND_CHANNELS

    where = "first" if split.layout == "NCHW" else "last"
    notes = (*meaning.notes, f"The call lists every axis, and its input is taken to be channels {where}.")
    meaning = replace(meaning, layout=split.layout, notes=notes)
    if meaning.scale:
        return replace(meaning, scale=split.spatial), _EXAMPLE_BATCH_AND_CHANNELS
    pairs = zip((split.batch, split.channels), _EXAMPLE_BATCH_AND_CHANNELS, strict=True)
    return replace(meaning, size=split.spatial), tuple(example if own is COMPUTED else own for own, example in pairs)


def _rank(meaning: Meaning, shape: Shape | None) -> int:
    """The number of spatial axes, on which the mode, the size or scale, and --shape must agree."""
    ranks, values = meaning.ranks, meaning.scale or meaning.size
    allowed = " or ".join(map(str, ranks))
    if isinstance(values, tuple):
        if len(values) not in ranks:
            what = "scale" if meaning.scale else "size"
            raise InputError(f"this call resizes {allowed} spatial axes, but its {what} lists {len(values)}")
        ranks, allowed = (len(values),), str(len(values))
    if shape is None:
        return _USUAL_RANK if _USUAL_RANK in ranks else ranks[0]
    if len(shape) - 2 not in ranks:
        raise InputError(
            f"this call resizes {allowed} spatial axes, but --shape {spell(shape)} has {len(shape) - 2}: "
            "it gives N, C and then the extents, whatever the framework's layout"
        )
    return len(shape) - 2


def _example_extents(rank: int, scale: Any) -> Shape:
    """Large enough that the scale leaves something of each."""
    factors = scale if isinstance(scale, tuple) else (scale or 1,) * rank
    pairs = zip(_EXAMPLE_EXTENTS[-rank:], factors, strict=True)
    return tuple(n if n * factor >= 1 else math.ceil(min(2 / factor, 2**31)) for n, factor in pairs)


def _refuse_rounding_up(case: Case) -> None:
    pairs = zip(case.shape[2:], case.sizing_scale or (), strict=True)
    rounded = tuple(round(n * float(scale)) for n, scale in pairs)
    if rounded != case.size:
        raise InputError(
            f"at this shape the call rounds its size to {spell(rounded)}, where the others round down to "
            f"{spell(case.size)}; such a call cannot be checked. One with a dsize can, but it samples other positions"
        )


def _other_examples(first: Case, given: Given) -> list[Case]:
    """An enlargement and a reduction that keep what the user gave, since a target may have only one of the two."""
    if given.everything or first.sizing_scale:
        return []
    cases = []
    for ratio in (2, 1 / 2):
        extents, size = list(first.shape[2:]), list(first.size)
        for axis in range(len(size)):
            if not given.size and axis not in given.written_axes:
                size[axis] = math.ceil(extents[axis] * ratio)
            elif not given.shape:
                extents[axis] = math.ceil(size[axis] / ratio)
        with contextlib.suppress(InputError):  # over a limit
            cases.append(changed(first, shape=(*first.shape[:2], *extents), size=tuple(size)))
    return cases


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
    shape: Shape = read_field("shape", text)
    if not 3 <= len(shape) <= 5 or min(shape) < 1:
        raise InputError(f"--shape needs N, C and one to three extents, such as 1x3x224x224, not {text[:80]!r}")
    return shape


def _notes(first: Case, given: Given) -> list[str]:
    notes = []
    if given.written_axes:
        notes.append("A part of the size is not written out, so that part is an example here.")
    elif not given.size:
        notes.append("The size is not written out, so the sizes here are examples. A scale may give another answer.")
    if not given.shape:
        notes.append("The input's shape is an example. Give yours with --shape: the answer may depend on it.")
    elif first.shape[-1] <= _MOST_COLOURS < first.shape[1]:
        notes.append(f"--shape is channels first: this is {first.shape[1]} channels of {spell(first.shape[2:])}.")
    return notes


def pose(meaning: Meaning, shape_text: str | None) -> Question:
    shape = None if shape_text is None else _read_shape(shape_text)
    meaning, batch_and_channels = _spatial_only(meaning, shape)
    rank = _rank(meaning, shape)

    size, scale = meaning.size, meaning.scale
    size_is_open = not scale and (size is COMPUTED or (isinstance(size, tuple) and COMPUTED in size))
    written_axes: tuple[int, ...] = ()
    if size_is_open:
        written = size if isinstance(size, tuple) else (COMPUTED,) * rank
        written_axes = tuple(axis for axis, own in enumerate(written) if own is not COMPUTED)
        size = tuple(m if own is COMPUTED else own for own, m in zip(written, _EXAMPLE_SIZE[-rank:], strict=True))
    given = Given(shape=shape is not None, size=not size_is_open, written_axes=written_axes)
    first = Case(
        shape=shape or (*batch_and_channels, *_example_extents(rank, scale)),
        size=None if scale else size,
        scale=scale,
        **meaning.method._asdict(),
    )
    if meaning.rounds_size and given.shape:
        _refuse_rounding_up(first)

    cases = list(dict.fromkeys([first, *_other_examples(first, given), *sweep(first)]))
    unlike_the_call: frozenset[Case] = frozenset()
    if meaning.whole_sizes_only:
        cases = _whole_first(cases, given)
        unlike_the_call = frozenset(case for case in cases if not _is_whole(case))
    return Question(cases, given, meaning.layout, [*meaning.notes, *_notes(first, given)], unlike_the_call)
