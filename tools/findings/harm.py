"""A finding, and its place in the order of harm."""

import math
from collections.abc import Iterable
from enum import IntEnum, auto
from typing import NamedTuple

from conformance.hosts.answers import Kind, Status
from conformance.hosts.device_kinds import DeviceKind, backend_label
from tools.findings.catalogue import Fault
from tools.findings.observing import Observation
from tools.findings.reach import Reach
from tools.findings.reproducing import Script

# Errors, as shares of the largest expected value.
LARGE_ERROR, VISIBLE_ERROR = 0.1, 0.01


class Harm(IntEnum):
    """The gravest first."""

    SILENT_IN_COMMON_CALLS = auto()
    SILENT_IN_CORNERS = auto()
    CRASH = auto()
    EXCEPTION = auto()
    CRASH_ON_ILLEGAL_CALL = auto()
    ILLEGAL_CALL_ACCEPTED = auto()
    NOT_SEEN = auto()  # this machine lacks the hardware


class Finding(NamedTuple):
    fault: Fault
    seen: Observation
    script: Script | None
    reach: Reach

    @property
    def name(self) -> str:
        return self.fault.name

    @property
    def label(self) -> str:
        return backend_label(self.fault.backend, self.seen.device_kind)

    @property
    def emulated(self) -> bool:
        """Whether it is a fault of one of our own emulators."""
        return self.seen.device_kind is DeviceKind.EMULATOR

    @property
    def error(self) -> float:
        """As a share of the largest expected value, up to 1. A wrong shape is as wrong as a result can be."""
        values = self.seen.values
        if values is None:
            return 0.0 if self.seen.kind == Kind.TYPE else 1.0
        error = abs(values.seen - values.expected)
        if not math.isfinite(error) or error >= values.largest_expected:
            return 1.0
        return error / values.largest_expected

    @property
    def harm(self) -> Harm:
        status = self.seen.status
        if status == Status.PASS:
            return Harm.NOT_SEEN
        dies = status in (Status.CRASH, Status.TIMEOUT)
        if self.fault.case.invalid:
            return Harm.CRASH_ON_ILLEGAL_CALL if dies else Harm.ILLEGAL_CALL_ACCEPTED
        if status != Status.FAIL:
            return Harm.CRASH if dies else Harm.EXCEPTION
        is_common = self.reach.example and self.error >= VISIBLE_ERROR
        return Harm.SILENT_IN_COMMON_CALLS if is_common else Harm.SILENT_IN_CORNERS


def _gravest_first(finding: Finding) -> tuple[object, ...]:
    reach = finding.reach
    return (
        finding.harm,
        finding.error < VISIBLE_ERROR,
        finding.seen.device_kind.emulated,
        not finding.fault.strays_in_memory,
        finding.error < LARGE_ERROR,
        -reach.common_failing / max(reach.common_cases, 1),
        -reach.failing / max(reach.cases, 1),
        finding.name,
    )


def ranked(findings: Iterable[Finding]) -> list[Finding]:
    """Those of our own emulators come last, since no device was seen to do what they do."""
    return sorted(findings, key=lambda finding: (finding.emulated, *_gravest_first(finding)))
