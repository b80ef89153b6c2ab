"""The last lines of a script, which assert that `result` is right."""

import numpy as np

from conformance.explain.evidence import Bias, Evidence, evidence_of
from conformance.explain.scripts.arrays import LITERAL_ELEMENTS, array_line, literal, packed_line
from conformance.verdicts.comparison import difference
from conformance.verdicts.verdict import Verdict
from reference.names import Array, in_layout

_WORST_ELEMENTS = 6  # all that is checked of a large output
_ROUND_UP = 1.0005  # makes up for the most that rounding to four digits can take away


def _differs_in_bits_alone(evidence: Evidence) -> bool:
    """Whether float64 does not show the difference, as with the sign of a zero."""
    return evidence.trial.copies and not difference(evidence.seen, evidence.expected).any()


def _margin(allowed: Array) -> str:
    """The allowed errors, rounded up to four digits."""
    rounded_up = np.array([float(f"{value * _ROUND_UP:.4g}") for value in allowed.ravel()]).reshape(allowed.shape)
    return str(rounded_up.flat[0]) if len(np.unique(rounded_up)) == 1 else f"np.array({literal(rounded_up)})"


def _closeness_check(complaint: str) -> list[str]:
    return [
        'print("seen", seen, "expected", expected, sep="\\n")',
        "same = (seen == expected) | (np.isnan(seen) & np.isnan(expected)) | np.isinf(allowed)",
        f'assert (same | (np.abs(seen - expected) <= allowed)).all(), "{complaint}"',
    ]


def value_check(verdict: Verdict) -> str:
    evidence, layout = evidence_of(verdict, None), verdict.case.result_layout
    if bias := evidence.bias():
        return _bias_check(bias, layout)
    expected = evidence.expected
    allowed = np.broadcast_to(evidence.comparison.allowed, evidence.seen.shape)
    # Elements that a tie can change are left out, unless the fault lies in them alone.
    tied = evidence.tied()
    if (evidence.wrong & ~tied).any():
        allowed = np.where(tied, np.inf, allowed)
    if _differs_in_bits_alone(evidence):
        exact = array_line("expected", in_layout(evidence.comparison.expected, layout))
        return f"{exact}\nassert result.tobytes() == expected.tobytes(), (result, expected)"

    expected, allowed, error = (in_layout(array, layout) for array in (expected, allowed, evidence.comparison.error))
    seen = "result.astype(np.float64)"
    if expected.size > LITERAL_ELEMENTS:
        errors_of_wrong = np.where(error > allowed, error, -1)
        worst_first = np.argsort(errors_of_wrong, axis=None)[::-1]
        at = np.unravel_index(worst_first[:_WORST_ELEMENTS], expected.shape)
        expected, allowed = expected[at], allowed[at]
        seen += f"[{', '.join(str(index.tolist()) for index in at)}]  # the worst elements"
    lines = [
        f"seen = {seen}",
        f"expected = np.array({literal(expected)})",
        f"allowed = {_margin(allowed)}  # for rounding",
    ]
    return "\n".join(lines + _closeness_check("the result is wrong"))


def difference_check(verdict: Verdict) -> str:
    """Compares every element of `result` with `other`."""
    evidence = evidence_of(verdict, None)
    if _differs_in_bits_alone(evidence):
        return 'assert result.tobytes() == other.tobytes(), "the two results differ"'
    allowed = np.broadcast_to(evidence.comparison.allowed, evidence.seen.shape)
    allowed = in_layout(allowed, verdict.case.result_layout)
    lines = ["seen, expected = result.astype(np.float64), other.astype(np.float64)"]
    if allowed.size <= LITERAL_ELEMENTS:
        lines.append(f"allowed = {_margin(allowed)}  # for rounding")
    else:
        lines.append(packed_line("allowed", np.ascontiguousarray(allowed)))
    return "\n".join(lines + _closeness_check("the two results differ"))


def _bias_check(bias: Bias, layout: str) -> str:
    lines = [
        packed_line("counted", np.ascontiguousarray(in_layout(bias.counted, layout))) + "  # unsaturated elements",
        f"expected = {bias.exact_mean!r}  # their exact mean",
        "bias = result[counted].astype(np.float64).mean() - expected",
        'print("mean error", bias)',
        f'assert abs(bias) <= {bias.allowed}, "the result is biased"',
    ]
    return "\n".join(lines)
