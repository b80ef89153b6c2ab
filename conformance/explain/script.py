"""A standalone script that shows a failure, and exits with a non-zero status while the fault is there."""

import base64
import itertools
import math
import re
import textwrap
import zlib
from functools import reduce

import numpy as np

from conformance.backends.registry import Spec
from conformance.cases.model import Case, input_of, output_gradient_of
from conformance.explain.evidence import Evidence
from conformance.verdicts.comparison import compare
from conformance.verdicts.judge import Verdict
from reference.names import Array, in_layout, shape_in_layout

LITERAL_ELEMENTS = 300
_EXPECT_REFUSAL = """\
except Exception as error:
    print("refused:", error)
else:
    raise SystemExit("an illegal call was accepted")"""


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
    packed = "\n".join(
        f'    "{line}"' for line in re.findall(".{1,100}", base64.b64encode(zlib.compress(array.tobytes())).decode())
    )
    unpacked = f"zlib.decompress(base64.b64decode(\n{packed}\n))"
    return f"{name} = np.frombuffer({unpacked}, {dtype}).reshape({array.shape}).copy()"


def _value_check(verdict: Verdict) -> str:
    e, layout = Evidence(verdict, None), verdict.case.layout
    expected, allowed = e.expected, np.broadcast_to(e.comparison.allowed, e.seen.shape)
    # Elements that a tie can change are left out, unless the fault lies in them alone.
    outcomes = [compare(e.trial, taps).expected for taps in itertools.product(*e.trial.options)]
    tied = reduce(np.logical_or, ((one != outcomes[0]) & (one == one) for one in outcomes))
    if not verdict.against and (e.wrong & ~tied).any():
        allowed = np.where(tied, np.inf, allowed)
    if e.trial.copies and e.comparison.error.max() < 1e-300:  # a difference that float64 does not show
        exact = in_layout(e.comparison.expected, layout)
        return f"{_array('expected', exact, e.case)}\nassert result.tobytes() == expected.tobytes(), (result, expected)"

    expected, allowed, error = (in_layout(array, layout) for array in (expected, allowed, e.comparison.error))
    seen = "result.astype(np.float64)"
    if expected.size > LITERAL_ELEMENTS:
        worst = np.argsort(np.where(error > allowed, error, -1), axis=None)[::-1][:6]
        at = np.unravel_index(worst, expected.shape)
        expected, allowed = expected[at], allowed[at]
        seen += f"[{', '.join(str(index.tolist()) for index in at)}]  # the worst elements"
    rounded_up = np.array([float(f"{value * 1.05:.2g}") for value in allowed.ravel()]).reshape(allowed.shape)
    margin = rounded_up.flat[0] if len(np.unique(rounded_up)) == 1 else f"np.array({_literal(rounded_up)})"
    return "\n".join(
        [
            f"seen = {seen}",
            f"expected = np.array({_literal(expected)})",
            f"allowed = {margin}  # for rounding",
            'print("seen", seen, "expected", expected, sep="\\n")',
            "same = (seen == expected) | (np.isnan(seen) & np.isnan(expected))",
            'assert (same | (np.abs(seen - expected) <= allowed)).all(), "the result is wrong"',
        ]
    )


def _comment(text: str) -> str:
    printable = "".join(character if character.isprintable() else " " for character in text)
    # Python reads an encoding from a comment in the first two lines, so free text starts below them.
    return "\n".join(
        f"# {line}" for line in textwrap.wrap(printable, 108, break_long_words=False, break_on_hyphens=False)
    )


def write_script(verdict: Verdict, spec: Spec, version: str, explanation: str) -> str:
    case, row = verdict.case, verdict.row
    title = f"# {case.id}\n#\n{_comment(f'{spec.name} {version}: {explanation}')}"
    if (framework := spec.framework) is None:
        return "\n".join(
            [
                title,
                "import conformance\n",
                f"row = conformance.check({case.id!r}, {spec.argument!r}{', strict=True' * verdict.strict})",
                "print(row)",
                'assert row["status"] == "pass"\n',
            ]
        )

    backward = case.direction == "backward"
    lines = [_array("x", input_of(case), case)]
    if backward:
        size = verdict.trial.size if verdict.trial and case.op == "resize" else None
        lines.append(_array("dy", output_gradient_of(case, size), case))
    call = framework.recipe(case, backward).source()
    if case.invalid:
        lines.append(f"try:\n{textwrap.indent(call, '    ')}\n{_EXPECT_REFUSAL}")
    elif row["kind"] == "input changed":
        lines += [
            "before = x.copy()",
            call,
            'assert x.tobytes() == before.tobytes(), "the input was changed"',
        ]
    elif verdict.trial:
        lines += [call, _value_check(verdict)]
    else:
        shape = shape_in_layout(case.shape if backward else case.output_shape, case.layout)
        lines += [
            call,
            f"assert (result.shape, result.dtype) == ({shape}, x.dtype), (result.shape, result.dtype)",
        ]

    body = "\n\n".join(lines)
    imports = ["import base64", "import zlib"] * ("zlib." in body)
    imports += ["from math import inf, nan"] * bool(re.search(r"[\s\[(-](inf|nan)\b", body))
    return "\n".join([title, *imports, "import numpy as np", framework.header(), "", body, ""])


def needs_shrinking(case: Case) -> bool:
    return max(math.prod(case.shape), math.prod(case.output_shape)) > LITERAL_ELEMENTS
