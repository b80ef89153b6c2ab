"""A standalone script that shows a failure, and exits with a non-zero status while the fault is there."""

import base64
import itertools
import math
import re
import textwrap
import zlib
from functools import reduce
from pathlib import Path

import numpy as np

from conformance.backends.frameworks.recipe import Framework
from conformance.backends.registry import Spec
from conformance.cases.model import Case, input_of, output_gradient_of
from conformance.explain.evidence import Evidence
from conformance.verdicts.bias import bias_samples
from conformance.verdicts.comparison import compare, difference
from conformance.verdicts.judge import Verdict
from reference.bound import Expected
from reference.integers import LARGEST_BIAS
from reference.names import INTEGERS, Array, in_layout, shape_in_layout

LITERAL_ELEMENTS = 300
_EXPECT_REFUSAL = """\
except Exception as error:
    print("refused:", error)
else:
    raise SystemExit("an illegal call was accepted")"""
_RUN_BOTH = """\
def apart(side):
    # Each in a process of its own, since two frameworks may not load into one.
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(side).result()


if __name__ == "__main__":
    result, other = apart(ours), apart(theirs)
    assert (result.shape, result.dtype) == (other.shape, other.dtype), (result.shape, other.shape)"""
_CHECK = """\
import os
import sys

import conformance

try:
{call}
except (ValueError, OSError) as error:
    print("The case was not run:", error, file=sys.stderr)
    sys.exit(2)
print(row)
assert row["status"] == "pass"
"""
_WORST_ELEMENTS = 6


def _literal(array: Array) -> str:
    text = np.array2string(array, separator=", ", threshold=array.size + 1, max_line_width=100, formatter={"all": str})
    return text.replace("\n\n", "\n").replace("\n", "\n    ")


def _array(name: str, array: Array, case: Case) -> str:
    """Lines that rebuild an input. bfloat16 values are held in float32, since NumPy lacks the type."""
    array = array.astype(np.float32) if case.dtype == "bfloat16" else array
    dtype = f"np.{array.dtype.name}"
    if array.size and (array == 1).all():
        return f"{name} = np.ones({array.shape}, {dtype})"
    if array.size > 1 and np.array_equal(array.ravel(), np.arange(array.size)):
        return f"{name} = np.arange({array.size}, dtype={dtype}).reshape({array.shape})"
    if 0 < array.size <= LITERAL_ELEMENTS:
        return f"{name} = np.array({_literal(array)}, {dtype})"
    return _packed(name, array)


def _packed(name: str, array: Array) -> str:
    dtype = "bool" if array.dtype == bool else f"np.{array.dtype.name}"
    packed = "\n".join(
        f'    "{line}"' for line in re.findall(".{1,100}", base64.b64encode(zlib.compress(array.tobytes())).decode())
    )
    unpacked = f"zlib.decompress(base64.b64decode(\n{packed}\n))"
    return f"{name} = np.frombuffer({unpacked}, {dtype}).reshape({array.shape}).copy()"


def _differs_in_bits_alone(evidence: Evidence) -> bool:
    """Whether float64 does not show the difference, as with the sign of a zero."""
    return evidence.trial.copies and not difference(evidence.seen, evidence.expected).any()


def _margin(allowed: Array) -> str:
    """The allowed errors, rounded up to four digits."""
    rounded_up = np.array([float(f"{value * 1.0005:.4g}") for value in allowed.ravel()]).reshape(allowed.shape)
    return str(rounded_up.flat[0]) if len(np.unique(rounded_up)) == 1 else f"np.array({_literal(rounded_up)})"


def _closeness_check(complaint: str) -> list[str]:
    return [
        'print("seen", seen, "expected", expected, sep="\\n")',
        "same = (seen == expected) | (np.isnan(seen) & np.isnan(expected))",
        f'assert (same | (np.abs(seen - expected) <= allowed)).all(), "{complaint}"',
    ]


def _bias_check(verdict: Verdict) -> str | None:
    """For an integer result whose every element is within the bound. Mended, it need not be rounded to nearest."""
    assert verdict.trial is not None and verdict.taps is not None
    trial, layout = verdict.trial, verdict.case.layout
    elements = compare(trial, verdict.taps, verdict.strict, with_bias=False)
    if verdict.case.dtype not in INTEGERS or elements.grade is None:
        return None
    expected = Expected(verdict.taps, trial.source, trial.case.dtype, trial.backward, trial.case.extrapolation)
    exact, error = expected.values, trial.seen - expected.values
    # The verdict's own samples: the mean of any others might hide the bias, or show one by chance.
    for sample in bias_samples(trial, verdict.taps, expected):
        if abs(sample.mean(error)) > LARGEST_BIAS:
            members = np.zeros(exact.shape, bool)
            members[sample.planes] = sample.members
            lines = [
                _packed("counted", np.ascontiguousarray(in_layout(members, layout))) + "  # unsaturated elements",
                f"expected = {float(exact[members].mean())!r}  # their exact mean",
                "bias = result[counted].astype(np.float64).mean() - expected",
                'print("mean error", bias)',
                f'assert abs(bias) <= {LARGEST_BIAS}, "the result is biased"',
            ]
            return "\n".join(lines)
    return None


def _value_check(verdict: Verdict) -> str:
    evidence, layout = Evidence(verdict, None), verdict.case.layout
    expected, allowed = evidence.expected, np.broadcast_to(evidence.comparison.allowed, evidence.seen.shape)
    # Elements that a tie can change are left out, unless the fault lies in them alone.
    outcomes = [compare(evidence.trial, taps).expected for taps in itertools.product(*evidence.trial.options)]
    tied = reduce(np.logical_or, ((one != outcomes[0]) & (one == one) for one in outcomes))
    if (evidence.wrong & ~tied).any():
        allowed = np.where(tied, np.inf, allowed)
    if _differs_in_bits_alone(evidence):
        exact = _array("expected", in_layout(evidence.comparison.expected, layout), evidence.case)
        return f"{exact}\nassert result.tobytes() == expected.tobytes(), (result, expected)"

    expected, allowed, error = (in_layout(array, layout) for array in (expected, allowed, evidence.comparison.error))
    seen = "result.astype(np.float64)"
    if expected.size > LITERAL_ELEMENTS:
        worst = np.argsort(np.where(error > allowed, error, -1), axis=None)[::-1][:_WORST_ELEMENTS]
        at = np.unravel_index(worst, expected.shape)
        expected, allowed = expected[at], allowed[at]
        seen += f"[{', '.join(str(index.tolist()) for index in at)}]  # the worst elements"
    lines = [
        f"seen = {seen}",
        f"expected = np.array({_literal(expected)})",
        f"allowed = {_margin(allowed)}  # for rounding",
    ]
    return "\n".join(lines + _closeness_check("the result is wrong"))


def _difference_check(verdict: Verdict) -> str:
    """Compares every element of `result` with `other`."""
    evidence = Evidence(verdict, None)
    if _differs_in_bits_alone(evidence):
        return 'assert result.tobytes() == other.tobytes(), "the two results differ"'
    allowed = in_layout(np.broadcast_to(evidence.comparison.allowed, evidence.seen.shape), verdict.case.layout)
    small = allowed.size <= LITERAL_ELEMENTS
    lines = [
        "seen, expected = result.astype(np.float64), other.astype(np.float64)",
        f"allowed = {_margin(allowed)}  # for rounding" if small else _packed("allowed", np.ascontiguousarray(allowed)),
    ]
    return "\n".join(lines + _closeness_check("the two results differ"))


def _comment(text: str) -> str:
    printable = "".join(character if character.isprintable() else " " for character in text)
    # Python reads an encoding from a comment in the first two lines, so free text starts below them.
    return "\n".join(
        f"# {line}" for line in textwrap.wrap(printable, 108, break_long_words=False, break_on_hyphens=False)
    )


def _imports(body: str) -> list[str]:
    lines = ["import base64", "import zlib"] if "zlib." in body else []
    if re.search(r"[\s\[(-](inf|nan)\b", body):
        lines.append("from math import inf, nan")
    return [*lines, "import numpy as np"]


def _inputs(verdict: Verdict) -> list[str]:
    case = verdict.case
    lines = [_array("x", input_of(case), case)]
    if case.direction == "backward":
        size = verdict.trial.size if verdict.trial and case.op == "resize" else None
        lines.append(_array("dy", output_gradient_of(case, size), case))
    return lines


def _call(framework: Framework, case: Case) -> str:
    return framework.recipe(case, case.direction == "backward").source()


def _one_framework(verdict: Verdict, framework: Framework) -> str:
    case, lines = verdict.case, _inputs(verdict)
    call = _call(framework, case)
    if case.invalid:
        lines.append(f"try:\n{textwrap.indent(call, '    ')}\n{_EXPECT_REFUSAL}")
    elif verdict.row["kind"] == "input changed":
        lines += ["before = x.copy()", call, 'assert x.tobytes() == before.tobytes(), "the input was changed"']
    elif verdict.trial:
        lines += [call, _bias_check(verdict) or _value_check(verdict)]
    else:
        shape = shape_in_layout(case.shape if case.direction == "backward" else case.output_shape, case.layout)
        lines += [call, f"assert (result.shape, result.dtype) == ({shape}, x.dtype), (result.shape, result.dtype)"]
    body = "\n\n".join(lines)
    return "\n".join([*_imports(body), framework.header(), "", body, ""])


def _two_frameworks(verdict: Verdict, ours: Framework, theirs: Framework) -> str:
    def function(name: str, framework: Framework) -> str:
        lines = [framework.header(), *_inputs(verdict), _call(framework, verdict.case), "return result"]
        return f"def {name}():\n" + textwrap.indent("\n".join(lines), "    ")

    check = textwrap.indent(_difference_check(verdict), "    ")
    body = "\n\n\n".join([function("ours", ours), function("theirs", theirs), f"{_RUN_BOTH}\n{check}"])
    processes = ["from concurrent.futures import ProcessPoolExecutor", "from multiprocessing import get_context"]
    return "\n".join([*processes, *_imports(body), "\n", body, ""])


def _argument(spec: Spec) -> str:
    """What to write after `-b`, from any folder."""
    return str(Path(spec.target).absolute()) if spec.kind in ("file", "returned") else spec.argument


def _enter_folder(*specs: Spec | None) -> list[str]:
    """Any word of a command may be a relative path."""
    has_command = any(spec and spec.kind == "exec" for spec in specs)
    return [f"os.chdir({str(Path.cwd())!r})  # where the command was given"] if has_command else []


def _through_check(verdict: Verdict, spec: Spec) -> str:
    strict = ", strict=True" if verdict.strict else ""
    lines = [*_enter_folder(spec), f"row = conformance.check({verdict.case.id!r}, {_argument(spec)!r}{strict})"]
    return _CHECK.format(call=textwrap.indent("\n".join(lines), "    "))


def _through_repro(verdict: Verdict, spec: Spec, against: Spec | None) -> str:
    """For what `check` cannot do: compare two backends, or read an export."""
    arguments = ["repro", verdict.case.id, "-b", _argument(spec)]
    if against:
        arguments += ["--against", _argument(against)]
    if verdict.strict:
        arguments.append("--strict")
    run = 'sys.exit(subprocess.run([sys.executable, "-m", "conformance", *arguments]).returncode)'
    imports = "import os\nimport subprocess\nimport sys\n"
    return "\n".join([imports, *_enter_folder(spec, against), f"arguments = {arguments!r}", run, ""])


def stands_alone(verdict: Verdict, spec: Spec, against: Spec | None) -> bool:
    """Whether the script holds the frameworks' own calls and their inputs, and does not need this project."""
    if against is None:
        return spec.kind == "framework"
    by_elements = verdict.against is not None and not verdict.against.message
    return spec.kind == against.kind == "framework" and by_elements


def write_script(verdict: Verdict, spec: Spec, version: str, explanation: str, against: Spec | None = None) -> str:
    subject = f"{spec.name} {version}".strip() + (f", against {against.name}" if against else "")
    title = f"# {verdict.case.id}\n#\n{_comment(f'{subject}: {explanation}')}\n"
    if stands_alone(verdict, spec, against) and (ours := spec.framework):
        theirs = against.framework if against else None
        return title + (_two_frameworks(verdict, ours, theirs) if theirs else _one_framework(verdict, ours))
    if against or spec.kind == "returned":
        return title + _through_repro(verdict, spec, against)
    return title + _through_check(verdict, spec)


def needs_shrinking(case: Case) -> bool:
    return max(math.prod(case.shape), math.prod(case.output_shape)) > LITERAL_ELEMENTS
