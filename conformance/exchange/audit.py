"""Where backends will disagree on a case: ties, sizes from a scale, and faults."""

import itertools
from collections.abc import Iterator, Sequence

import numpy as np

from conformance.backends.base import Backend
from conformance.cases.ids import spell
from conformance.cases.model import Case, axes_of
from conformance.explain.diagnosis import diagnose
from conformance.explain.evidence import AXIS_NAMES
from conformance.verdicts.against import compare_with
from conformance.verdicts.judge import Verdict, judge
from reference.names import arithmetic
from reference.ties import tie_options


def hazards(case: Case) -> Iterator[str]:
    """What any two correct backends may disagree on, whether or not the chosen ones do."""
    for a, axis in enumerate(axes_of(case) if case.op == "resize" else ()):
        name = AXIS_NAMES[a - len(case.size)]
        if len(case.size_options[a]) > 1:
            sizes = " or ".join(map(str, sorted(case.size_options[a])))
            yield f"along {name} the size from the scale is a tie: rounding may give {sizes}; give sizes instead"
        elif case.exact_scale and axis.n * case.exact_scale[a] != axis.m:
            yield (
                f"along {name} {axis.n} × {spell(case.exact_scale[a])} is not whole, so a backend that goes by "
                "the sizes computes other values"
            )
        exact, *others = tie_options(axis, arithmetic(case.dtype).roundoff)
        if others:
            tied = np.flatnonzero(
                (exact.index != others[-1].index).any(axis=1) | (exact.inside != others[-1].inside)[:, 0]
            )
            yield f"along {name} {len(tied)} of {axis.m} outputs lie at a tie, from output {tied[0]}: both picks pass"


def _disagreement(one: Verdict, other: Verdict) -> str | None:
    if not (one.trial and other.trial and one.taps is not None and other.taps is not None):
        return None
    first, second = one.row["backend"], other.row["backend"]
    if one.trial.seen.shape != other.trial.seen.shape:
        return f"{first} gives the size {spell(one.trial.size)} and {second} {spell(other.trial.size)}"
    comparison = compare_with(one.trial, other.trial.seen, strict=False)
    if comparison.grade:
        return None
    if one.case.mode != "nearest":
        return f"{first} and {second} differ by up to {comparison.error.max():.3g} on inputs in [-1, 1]"
    text = f"{first} will pick other pixels than {second} at {comparison.wrong.mean():.0%} of the outputs"
    if one.row["status"] == other.row["status"] == "pass":
        for a, (ours, theirs) in enumerate(zip(one.taps, other.taps, strict=True)):
            for i in np.flatnonzero(ours.index != theirs.index)[:1]:
                name = AXIS_NAMES[a - len(one.taps)]
                text += f"; along {name} output {i} reads input {ours.index[i, 0]}, not {theirs.index[i, 0]}"
    return text


def audit_case(case: Case, backends: Sequence[Backend]) -> tuple[dict[str, str], list[str]]:
    """Each backend's verdict in words, and the disagreements between them."""
    verdicts = [judge(case, backend) for backend in backends]
    words = {}
    for verdict, backend in zip(verdicts, backends, strict=True):
        row, diagnosis = verdict.row, diagnose(verdict, backend)
        detail = diagnosis.text if diagnosis else row["grade"] or row.get("message", row["kind"])
        words[backend.name + " (emulated)" * backend.emulated] = f"{row['status']}: {detail}"
    return words, list(filter(None, itertools.starmap(_disagreement, itertools.combinations(verdicts, 2))))
