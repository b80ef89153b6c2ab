"""Which axes a call resizes: how many, and where they are in a size or scale that lists every axis."""

from dataclasses import replace
from typing import Any, NamedTuple

from conformance.cases.ids import spell
from conformance.errors import InputError
from conformance.operators.resize.porting.examples import EXAMPLE_BATCH, EXAMPLE_CHANNELS
from conformance.operators.resize.porting.signatures import ANY_RANK, Meaning, Shape
from conformance.operators.resize.porting.values import COMPUTED

MOST_COLOURS = 4  # without --shape, an axis that is no longer than this may be the channels
_USUAL_RANK = 2
_IN_WORDS = {
    **dict.fromkeys(("NCHW", "CHW"), "channels first"),
    **dict.fromkeys(("NHWC", "HWC"), "channels last"),
    "HW": "one channel at a time",
}


class Spatial(NamedTuple):
    meaning: Meaning  # with values for the spatial axes alone
    # For an example input.
    batch: int = EXAMPLE_BATCH
    channels: int = EXAMPLE_CHANNELS


class _Split(NamedTuple):
    """A list with a value for every axis, taken apart."""

    input_axes: str
    batch: Any
    channels: Any
    spatial: tuple[Any, ...]

    def keeps(self, shape: Shape) -> bool:
        batch, channels = shape[:2]
        return self.batch in (batch, COMPUTED) and self.channels in (channels, COMPUTED)


def _likely_rank(meaning: Meaning, shape: Shape | None) -> int:
    if shape:
        return len(shape) - 2
    listed = len(meaning.size_or_scale)
    if meaning.any_axes:  # a short list lacks the batch or the channels, sooner than a spatial axis
        return max(listed - 2, min(listed, _USUAL_RANK))
    return listed - 2


def _splits(meaning: Meaning, rank: int) -> list[_Split]:
    """The ways to find `rank` spatial axes in the list, channels first before channels last."""
    if rank not in ANY_RANK:
        return []
    values = meaning.size_or_scale
    other_axes = len(values) - rank
    if other_axes == 2:
        return [
            _Split("NCHW", batch=values[0], channels=values[1], spatial=values[2:]),
            _Split("NHWC", batch=values[0], channels=values[-1], spatial=values[1:-1]),
        ]
    if other_axes == 1 and meaning.any_axes:
        return [
            _Split("CHW", batch=COMPUTED, channels=values[0], spatial=values[1:]),
            _Split("HWC", batch=COMPUTED, channels=values[-1], spatial=values[:-1]),
        ]
    if other_axes == 0 and meaning.any_axes:
        return [_Split("HW", batch=COMPUTED, channels=COMPUTED, spatial=values)]
    return []


def _fitting_splits(meaning: Meaning, shape: Shape | None) -> list[_Split]:
    """Those that leave the batch and the channels alone, as far as that can be seen."""
    splits = _splits(meaning, _likely_rank(meaning, shape))
    if meaning.scale:
        fitting = [split for split in splits if split.keeps((1, 1))][:1]
    elif shape:
        return [split for split in splits if split.keeps(shape)]
    else:
        fitting = [split for split in splits if split.channels is COMPUTED or split.channels <= MOST_COLOURS]
    if fitting or shape:
        return fitting
    as_a_volume = _splits(meaning, rank=len(meaning.size_or_scale))
    return as_a_volume or ([] if meaning.scale else splits)


def in_input_axes(batch: Any, channels: Any, spatial: tuple[Any, ...], input_axes: str) -> tuple[Any, ...]:
    """A value for each axis that the call's input has."""
    values = {"N": (batch,), "C": (channels,), "H": spatial, "W": ()}
    return tuple(value for letter in input_axes for value in values[letter])


def _of_one_plane(meaning: Meaning, shape: Shape | None) -> Spatial:
    """For one number that scales every axis."""
    advice = f"for an image with channels, write {meaning.sparing_channels}"
    if shape and shape[1] > 1:
        raise InputError(f"one number scales every axis, and so would resize the {shape[1]} channels too; {advice}")
    trap = f"One number scales every axis, so the input is taken to be one plane; {advice}."
    return Spatial(replace(meaning, traps=(*meaning.traps, trap)), channels=1)


def _split(meaning: Meaning, shape: Shape | None) -> _Split | None:
    """None where it cannot be told which axes are spatial."""
    fitting = _fitting_splits(meaning, shape)
    if not fitting:
        shown = ", ".join("?" if value is COMPUTED else str(value) for value in meaning.size_or_scale)
        of_shape = f" of --shape {spell(shape)}, which gives N, C and then the extents" if shape else ""
        raise InputError(f"[{shown}] must list every axis, and keep the batch and the channels{of_shape}")
    ambiguous = len({split.spatial for split in fitting}) > 1
    return None if ambiguous and meaning.any_axes else fitting[0]


def spatial_part(meaning: Meaning, shape: Shape | None) -> Spatial:
    if meaning.sparing_channels:
        return _of_one_plane(meaning, shape)
    if not meaning.every_axis or not isinstance(meaning.size_or_scale, tuple):
        return Spatial(meaning)
    split = _split(meaning, shape)
    if split is None:
        note = "The call does not show which of its axes are resized."
        return Spatial(replace(meaning, size=COMPUTED, notes=(*meaning.notes, note)))

    note = f"The call lists every axis, and its input is taken to be {_IN_WORDS[split.input_axes]}."
    meaning = replace(meaning, input_axes=split.input_axes, notes=(*meaning.notes, note))
    if meaning.scale:
        return Spatial(replace(meaning, scale=split.spatial))
    return Spatial(
        replace(meaning, size=split.spatial),
        batch=EXAMPLE_BATCH if split.batch is COMPUTED else split.batch,
        channels=EXAMPLE_CHANNELS if split.channels is COMPUTED else split.channels,
    )


def spatial_rank(meaning: Meaning, shape: Shape | None) -> int:
    """The number of spatial axes, on which the mode, the size or scale, and --shape must agree."""
    ranks, values = meaning.ranks, meaning.size_or_scale
    if isinstance(values, tuple):
        if len(values) not in ranks:
            what = "scale" if meaning.scale else "size"
            raise InputError(f"this call resizes {_either(ranks)} spatial axes, but its {what} lists {len(values)}")
        ranks = (len(values),)
    if shape is None:
        return _USUAL_RANK if _USUAL_RANK in ranks else ranks[0]

    rank = len(shape) - 2
    if rank not in ranks:
        raise InputError(
            f"this call resizes {_either(ranks)} spatial axes, but --shape {spell(shape)} has {rank}: "
            "it gives N, C and then the extents, whatever the framework's layout"
        )
    return rank


def _either(ranks: tuple[int, ...]) -> str:
    return " or ".join(map(str, ranks))
