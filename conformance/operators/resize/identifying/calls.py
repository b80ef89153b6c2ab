"""What a black box really computes, for each call that it accepts."""

import itertools
from collections.abc import Iterator
from typing import TypedDict

import numpy as np

from conformance.cases.fields import Fields
from conformance.hosts.base import Host
from conformance.operators.resize.case import describe_method
from conformance.operators.resize.catalogue import all_methods
from conformance.operators.resize.identifying.candidates import CandidateRecord, Shortlist, shortlist_for
from conformance.operators.resize.identifying.probes import (
    EXTENT_1_PROBE,
    SCALE_PROBE,
    SIZE_PROBES,
    Prober,
    find_prober,
)
from conformance.operators.resize.identifying.size_rules import size_rules
from conformance.verdicts.changes import ChangeRecord
from reference.operators.resize import BOX_MODES, Method

NONE_OF_THESE = "none of these"
_NOT_ACCEPTED = "not accepted"


class IdentifiedCall(TypedDict):
    """What was found for one call, as JSON."""

    call: str
    fields: Fields
    dtype: str  # in which it was probed
    computes: list[CandidateRecord]  # those that the probes cannot tell apart; empty for "none of these"
    precision: str | None  # the loss of precision that they need in order to fit
    precision_data: ChangeRecord | None
    extent_1: str  # what an output of extent 1 samples
    scale: str  # what a fractional scale does
    size: list[str]  # the rules that give its sizes from a scale


def _calls_to_try() -> Iterator[tuple[str, Fields]]:
    """Each in words, and as fields."""
    for method in all_methods():
        yield describe_method(method), method._asdict()
    for mode, corners, align_mode in itertools.product(("nearest", "linear"), (False, True), (0, 1)):
        text = f"{mode}, align_corners={str(corners).lower()}, align_mode={align_mode}"
        yield text, {"mode": mode, "align_corners": corners, "align_mode": align_mode}


def _probe_extent_1(prober: Prober, shortlist: Shortlist) -> str:
    trial = prober.run(EXTENT_1_PROBE)
    if trial is None:
        return _NOT_ACCEPTED
    if not shortlist.narrow_by(trial):
        return NONE_OF_THESE
    method = shortlist.candidates[0].method
    if method.mode in BOX_MODES:
        return "the mean"
    if method.coordinates in ("asymmetric", "align_corners", "pytorch_half_pixel"):
        return "index 0"
    return "the centre"


def _goes_by_sizes(method: Method) -> bool:
    return method.mode in BOX_MODES or method.coordinates == "align_corners"


def _probe_scale(prober: Prober, shortlist: Shortlist) -> str:
    trial = prober.run(SCALE_PROBE)
    if trial is None:
        return _NOT_ACCEPTED
    if not shortlist.candidates:
        return NONE_OF_THESE
    if not _goes_by_sizes(shortlist.candidates[0].method) and shortlist.narrow_by(trial):
        return "drives the coordinates"
    if shortlist.narrow_by(trial, keep_scale=False):
        return "sets the size only"
    return NONE_OF_THESE


@np.errstate(all="ignore")
def _identify_call(backend: Host, text: str, fields: Fields, only_dtype: str | None) -> IdentifiedCall | None:
    prober = find_prober(backend, fields, only_dtype)
    if prober is None:
        return None
    trials = [trial for trial in map(prober.run, SIZE_PROBES) if trial]
    shortlist = shortlist_for(trials)
    # These two narrow the shortlist further.
    extent_1 = _probe_extent_1(prober, shortlist)
    scale = _probe_scale(prober, shortlist)
    return IdentifiedCall(
        call=text,
        fields=fields,
        dtype=prober.fields["dtype"],
        computes=[candidate.record() for candidate in shortlist.candidates],
        precision=shortlist.loss.title if shortlist.loss else None,
        precision_data=shortlist.loss.record() if shortlist.loss else None,
        extent_1=extent_1,
        scale=scale,
        size=size_rules(prober) or [NONE_OF_THESE],
    )


def identify(backend: Host, only_dtype: str | None = None) -> Iterator[IdentifiedCall]:
    for text, fields in _calls_to_try():
        if identified := _identify_call(backend, text, fields, only_dtype):
            yield identified
