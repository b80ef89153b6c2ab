"""What the suite sees when it runs a defect's case."""

import hashlib

import numpy as np
from pydantic import BaseModel, ConfigDict

from conformance.backends.spec import Spec
from conformance.cases.model import Case
from conformance.explain.evidence import evidence_of
from conformance.explain.examiner import Examiner
from conformance.explain.retries.replaying import replay
from conformance.explain.scripts.standalone import of_one_framework
from conformance.hosts.answers import Status
from conformance.hosts.base import Host
from conformance.hosts.device_kinds import DeviceKind
from conformance.runs.job import Job
from conformance.verdicts.verdict import Verdict
from reference.names import Array, in_layout
from tools.findings.catalogue import Fault, FindingsError

_MOST_SHOWN = 16  # elements, of an output that is given whole


class _Record(BaseModel):
    model_config = ConfigDict(frozen=True, ser_json_inf_nan="constants")


class Returned(_Record):
    """An array, as far as is needed to tell it from another."""

    shape: tuple[int, ...]
    dtype: str
    digest: str

    @staticmethod
    def of(array: Array) -> "Returned":
        """A script holds bfloat16 in float32, and a cast may change the bits of a NaN."""
        with np.errstate(invalid="ignore"):
            # Flat, since an empty array's other extents may be too large for a wider type.
            values = array.ravel().astype(np.float64)
        digest = hashlib.sha256(np.where(np.isnan(values), np.nan, values).tobytes()).hexdigest()
        return Returned(shape=array.shape, dtype=array.dtype.name.replace("bfloat16", "float32"), digest=digest)


class WrongValues(_Record):
    """The worst element, and how many are wrong. Indices and orders are those of the case's layout."""

    index: tuple[int, ...]
    expected: float
    seen: float
    wrong: int
    elements: int
    largest_expected: float  # in magnitude, of the finite ones
    all_expected: list[float]  # empty for a large output
    all_seen: list[float]
    rule: str  # the one that it breaks, where that is more than the bound


class Observation(_Record):
    version: str
    device: str
    device_kind: DeviceKind
    status: str
    kind: str | None
    message: str
    returned: Returned | None
    values: WrongValues | None
    code: str  # of a script, without its heading. It is empty where there can be none


def _wrong_values(verdict: Verdict) -> WrongValues:
    evidence, layout = evidence_of(verdict, None), verdict.case.result_layout
    expected, seen = in_layout(evidence.expected, layout), in_layout(evidence.seen, layout)
    errors_of_wrong = in_layout(np.where(evidence.wrong, evidence.comparison.error, -1), layout)
    worst = tuple(map(int, np.unravel_index(errors_of_wrong.argmax(), errors_of_wrong.shape)))
    is_small = expected.size <= _MOST_SHOWN
    return WrongValues(
        index=worst,
        expected=expected[worst],
        seen=seen[worst],
        wrong=int(evidence.wrong.sum()),
        elements=expected.size,
        largest_expected=np.abs(expected[np.isfinite(expected)]).max(initial=0),
        all_expected=expected.ravel().tolist() if is_small else [],
        all_seen=seen.ravel().tolist() if is_small else [],
        rule=evidence.comparison.message,
    )


def _output(verdict: Verdict) -> Array | None:
    if verdict.trial:
        return in_layout(verdict.trial.seen, verdict.case.result_layout)
    return verdict.no_result.output if verdict.no_result else verdict.returned


def observe(fault: Fault, spec: Spec, host: Host) -> Observation:
    """The case fails as the fault's entries describe. It may pass only where the fault needs other hardware."""
    entry = fault.entry
    if not_made := replay(entry.after, host, None):
        raise FindingsError(f"an earlier call was not made: {not_made[0]}")
    verdict, _ = Examiner(Job(spec, known=fault.entries), host, None).judge_and_excuse(fault.case)
    row = verdict.row
    shows = row["known"] == fault.name
    if not shows and not (entry.hardware and row["status"] == Status.PASS):
        raise FindingsError(f"its case does not fail as its entry describes: {row['status']} {row.get('message', '')}")

    output = _output(verdict)
    earlier = [Case.parse(case_id) for case_id in entry.after]
    return Observation(
        version=host.version,
        device=host.device,
        device_kind=host.device_kind,
        status=row["status"],
        kind=row["kind"],
        message=row.get("message", ""),
        returned=None if output is None else Returned.of(output),
        values=_wrong_values(verdict) if shows and verdict.trial else None,
        code=of_one_framework(verdict, spec.framework, earlier) if shows and spec.framework else "",
    )
