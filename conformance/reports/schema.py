"""The report's data, which every format presents. These records are also the JSON format.

A field named `backend` is a place in `Report.backends`, unless it says otherwise. None stands for a figure that is
not finite.
"""

from enum import StrEnum
from typing import TypedDict

from conformance.hosts.device_kinds import DeviceKind
from conformance.runs.job import Part, Plane

FORMAT = 1


class Outcome(StrEnum):
    """What a report makes of one case on one backend."""

    TIGHT = "tight"
    TIE = "tie"
    LOOSE = "loose"
    FAILED = "failed"  # and no known entry excuses it
    KNOWN = "known"
    UNSUPPORTED = "unsupported"
    NOT_RUN = "not_run"
    DOCUMENTED = "documented"  # it differs from the reference as its backend says that it will, which is no fault


class State(StrEnum):
    """A cell of the compatibility table, in a word."""

    CONFORMS = "conforms"
    CONFORMS_LOOSELY = "conforms with ties or loosely"
    DIFFERS = "differs as documented"
    FAILS_IN_PART = "fails in part"
    FAILS = "fails"
    UNSUPPORTED = "unsupported"
    NOT_RUN = "not run"


class AnswerKind(StrEnum):
    """Whether an everyday call is safe on a backend, in a word."""

    SAFE = "safe"
    SAFE_UNLESS = "safe unless"
    DIFFERS = "differs as documented"
    WRONG_WHEN = "wrong when"
    NO_CALL = "no such call"
    NOT_CHECKED = "not checked"


class Effect(StrEnum):
    """What happens under the condition of a caveat."""

    WRONG = "wrong"
    STOPS = "raises or crashes"
    DIFFERS = "differs as documented"
    NO_CALL = "no such call"
    NOT_CHECKED = "not checked"


class ToleranceResult(StrEnum):
    """The cases that a row of the tolerance table covers, in the order of the rows."""

    PASS = "pass"
    DOCUMENTED = "documented"
    FAIL = "fail"


class RunSummary(TypedDict):
    name: str
    started: str
    cases: int
    environment: dict[str, str]


class Counts(TypedDict):
    """The number of cases with each `Outcome`."""

    tight: int
    tie: int
    loose: int
    failed: int
    known: int  # every case that an entry excused, so `documented` is a part of it
    unsupported: int
    not_run: int
    documented: int


class Backend(Counts):
    name: str
    label: str
    version: str
    device: str
    emulated: bool  # its kind is neither hardware nor unstated
    device_kind: DeviceKind


class CauseInCell(TypedDict):
    cause: int  # a place in `Report.causes`
    count: int
    command: str


class Cell(Counts):
    state: State
    causes: list[CauseInCell]
    coincidental: int  # passes that do not count toward its state, since the backend has no such call
    reasons: list[str]  # why cases are unsupported, the commonest first


class CompatibilityRow(TypedDict):
    section: str
    feature: str
    cells: list[Cell]  # one for each backend


class CausePicture(TypedDict):
    case: str
    expected: Plane
    seen: Plane
    error: Plane
    # Early run folders lack these, and their picture may be of another case than its cause's.
    input: Plane | None
    input_part: Part | None
    output_part: Part | None
    worst: list[int] | None


_WithClass = TypedDict("_WithClass", {"class": str})  # a keyword cannot be written as a field


class Cause(_WithClass):
    """The failures of one backend that have something in common."""

    backend: int
    title: str
    known: bool
    count: int
    groups: list[str]
    picture: CausePicture | None
    probe_death: str
    elusive: bool  # its cases were seen to pass too
    # Of the smallest case.
    case: str
    detail: str
    origin: str  # on a route: a line on where it arose, and one on what was written
    command: str
    # Of the known entry, as `class` is. They are empty without one.
    explanation: str
    source: str
    seen_in: str
    hardware: str
    upstream: str
    contradicts: str


class Call(TypedDict):
    """An everyday call."""

    name: str
    known_as: str
    operator: str
    case: str  # an example


class Caveat(TypedDict):
    effect: Effect
    when: list[str]  # all of these hold for each of its cases. Empty where they have nothing in common
    corner: bool  # most people's calls do not meet the condition
    cases: int
    among: int  # the cases that meet the condition, or 0 where that is not known
    error: float | None  # the largest, of integers or on inputs in [-1, 1]. 0 where none was measured
    causes: list[int]  # places in `Report.causes`
    reasons: list[str]  # why its cases are unsupported


class Answer(TypedDict):
    backend: int
    call: str  # its name
    type: str
    direction: str
    layout: str  # empty for any, as is `sizing`
    sizing: str
    kind: AnswerKind
    text: str
    caveats: list[Caveat]
    ran: int
    passed: int
    tie: int  # a part of `passed`, as `loose` is
    loose: int
    unsupported: int
    not_run: int


class ToleranceRow(TypedDict):
    """The largest errors that were seen."""

    backend: int
    mode: str
    dtype: str
    direction: str
    result: ToleranceResult
    cases: int
    abs: float | None
    rel: float | None
    ulp: float | None
    share: float | None  # of the bound
    worst_case: str


class SuggestedRow(TypedDict):
    """The smallest tolerances with which `assert_allclose` accepts the passing cases, of all modes together."""

    backend: int
    dtype: str
    direction: str
    longest_axis: str
    cases: int
    atol: float | None
    rtol: float | None
    atol_alone: float | None
    rtol_alone: float | None


class GrowthPoint(TypedDict):
    """A point in the plot of error against the length of the longest axis."""

    backend: int
    mode: str
    dtype: str
    length: int
    failing: bool
    error: float | None
    bound: float | None


class Agreement(TypedDict):
    a: int  # a backend
    b: int  # a later one
    shared: int  # the cases for which both gave an output
    agree: int  # those on which both pass with no tie, or depart from the reference in the same way


class ChangedGroup(TypedDict):
    """A line of `conformance diff`."""

    kind: str  # its heading there
    cause: str
    count: int
    case: str


class NightChanges(TypedDict):
    """What `conformance diff` says of one backend, against an earlier night."""

    since: str  # when that night started
    newly_failing: int
    fixed: int
    lost: int  # passes and failures that are now unsupported or missing
    regressed: bool
    warnings: list[str]
    groups: list[ChangedGroup]


class TrendPoint(TypedDict):
    started: str
    version: str
    passed: int
    failed: int  # known failures and documented differences too
    documented: int
    complete: bool
    changes: NightChanges | None  # None on the first night


class Trend(TypedDict):
    backend: str  # its name, since its version may change from night to night
    nights: list[TrendPoint]


class Report(TypedDict):
    format: int
    runs: list[RunSummary]
    cases: int
    problems: list[str]
    unexpected: int
    stale: list[str]
    backends: list[Backend]
    compatibility: list[CompatibilityRow]
    causes: list[Cause]
    tolerance: list[ToleranceRow]
    suggested: list[SuggestedRow]
    growth: list[GrowthPoint]
    agreement: list[Agreement]
    trend: list[Trend]
    calls: list[Call]
    answers: list[Answer]
