"""From the meaning of a case to the terms of a framework."""

from conformance.hosts.answers import require
from conformance.operators.reshape.case import TARGET_SOURCES, ReshapeCase

TARGET_AND_ZERO = frozenset((*TARGET_SOURCES, "allow_zero"))


def plain_target(case: ReshapeCase) -> list[int]:
    """The target for a framework in which 0 means 0."""
    if case.allow_zero:
        return list(case.target)
    require(0 not in case.target[len(case.shape) :], "0 does not copy an extent")
    return [extent or case.shape[axis] for axis, extent in enumerate(case.target)]
