"""A script that holds the frameworks' own calls and their inputs, and does not need this project."""

import re
import textwrap
from collections.abc import Mapping, Sequence

from conformance.backends.frameworks.base import Framework
from conformance.backends.frameworks.printing import Source, source_of, spelled_arguments
from conformance.backends.frameworks.recipe import Step
from conformance.cases.mending import nearest_legal
from conformance.cases.model import Case, backward_inputs, inputs_of, output_gradient_of
from conformance.explain.scripts.arrays import input_lines, lines_between_poison
from conformance.explain.scripts.checks import difference_check, value_check
from conformance.hosts.answers import Kind
from conformance.hosts.far.views import dense, placement_of
from conformance.verdicts.verdict import Verdict
from reference.names import Array, shape_in_layout

_BARE_INF_OR_NAN = re.compile(r"[\s\[(=-](inf|nan)\b")
_EXPECT_REFUSAL = """\
except (ImportError, AttributeError, NameError):
    raise  # no refusal, but a fault of this script or of its environment
except Exception as error:
    print("refused:", error)
else:
    print("returned:", repr(result))
    raise SystemExit("an illegal call was accepted")"""
_NO_NAN_FROM_OUTSIDE = 'assert not np.isnan(result).any(), "it read the NaNs that lie outside its input"'
_RUN_BOTH = """\
def apart(side):
    # Each in a process of its own, since two frameworks may not load into one.
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(side).result()


if __name__ == "__main__":
    result, other = apart(ours), apart(theirs)
    assert (result.shape, result.dtype) == (other.shape, other.dtype), (result.shape, other.shape)"""


def _inputs(verdict: Verdict) -> dict[str, Array]:
    case = verdict.case
    if case.backward and verdict.trial:  # at a tie in the size, dy has that which the backend chose
        return backward_inputs(case, output_gradient_of(case, verdict.trial.source.shape))
    return inputs_of(case)


def _input_lines(inputs: Mapping[str, Array], case: Case, with_bands: bool = False) -> list[str]:
    lines = []
    for name, array in inputs.items():
        lines.append(input_lines(name, array, case.seed))
        placement = placement_of(name, array, case.view)
        if placement or with_bands:
            lines.append(lines_between_poison(name, array, placement or dense(array.shape)))
    named = ", ".join(f'"{name}": {name}' for name in inputs)
    return [*lines, f"inputs = {{{named}}}"]


def _own_input_lines(verdict: Verdict) -> list[str]:
    strayed = verdict.row["kind"] in (Kind.READ_OUTSIDE, Kind.WROTE_OUTSIDE)
    return _input_lines(_inputs(verdict), verdict.case, with_bands=strayed)


def _control(framework: Framework, case: Case) -> Case | None:
    """That of an illegal case, if the framework has a call for it."""
    if not case.invalid:
        return None
    control = nearest_legal(case)
    try:
        framework.recipe(control, control.backward)
    except NotImplementedError:
        return None
    return control


def _functions(framework: Framework, case: Case, earlier: Sequence[Case] = ()) -> Source:
    steps: list[Step | None] = [framework.start()]
    for called in filter(None, (*earlier, case, _control(framework, case))):
        recipe = framework.recipe(called, called.backward)
        steps += [recipe.builder, recipe.runner, recipe.call]
    return source_of(step.function for step in steps if step)


def _called(step: Step, *first: str) -> str:
    return f"{step.function.__name__}({', '.join([*first, *spelled_arguments(step)])})"


def _call_lines(framework: Framework, case: Case) -> str:
    """They leave the output in `result`."""
    recipe = framework.recipe(case, case.backward)
    function_and_arguments = [recipe.call.function.__name__, *spelled_arguments(recipe.call)]
    lines = [f"call = partial({', '.join(function_and_arguments)})"]
    if recipe.builder:
        lines.append(f"model = {_called(recipe.builder, 'call', 'inputs')}")
    runnable = "model" if recipe.builder else "call"
    lines.append(f"result = {_called(recipe.runner, runnable, 'inputs')}")
    if case.dtype == "bfloat16":  # the script holds such values in float32
        lines.append('result = result.astype(np.float32) if result.dtype.name == "bfloat16" else result')
    return "\n".join(lines)


def _with_imports(body: str, imports: list[str]) -> str:
    needed = {*imports, "from functools import partial", "import numpy as np"}
    if "zlib." in body:
        needed |= {"import base64", "import zlib"}
    if _BARE_INF_OR_NAN.search(body):
        needed.add("from math import inf, nan")
    return "\n".join(["from __future__ import annotations", "", *sorted(needed), "", "", body, ""])


def _control_lines(framework: Framework, case: Case) -> list[str]:
    control = _control(framework, case)
    if control is None:
        return []
    comment = "# A refusal counts only if the nearest legal call runs."
    return ["\n".join([comment, *_input_lines(inputs_of(control), control), _call_lines(framework, control)])]


def _call_and_check(verdict: Verdict, framework: Framework) -> list[str]:
    case, call = verdict.case, _call_lines(framework, verdict.case)
    if verdict.row["kind"] == Kind.WROTE_OUTSIDE:
        as_bytes = f"[{', '.join(f'{name}_memory.tobytes()' for name in inputs_of(case))}]"
        return [f"before = {as_bytes}", call, f'assert before == {as_bytes}, "it wrote outside its input"']
    if case.invalid:
        return [f"try:\n{textwrap.indent(call, '    ')}\n{_EXPECT_REFUSAL}", *_control_lines(framework, case)]
    if verdict.row["kind"] == Kind.INPUT_CHANGED:
        as_bytes = "[array.tobytes() for array in inputs.values()]"
        return [f"before = {as_bytes}", call, f'assert before == {as_bytes}, "the input was changed"']
    if verdict.row["kind"] == Kind.READ_OUTSIDE:
        return [call, _NO_NAN_FROM_OUTSIDE]
    if verdict.trial:
        return [call, value_check(verdict)]
    shape = shape_in_layout(case.result_shape, case.result_layout)
    complaint = f'f"expected {shape} {{x.dtype}}, seen {{result.shape}} {{result.dtype}}"'
    return [call, f"assert (result.shape, result.dtype) == ({shape}, x.dtype), {complaint}"]


def _earlier_lines(framework: Framework, case: Case) -> str:
    comment = "# An earlier call in the same process, without which the last one is right."
    return "\n".join([comment, *_input_lines(inputs_of(case), case), _call_lines(framework, case)])


def of_one_framework(verdict: Verdict, framework: Framework, earlier: Sequence[Case] = ()) -> str:
    """The calls of the `earlier` cases are made first, and must return."""
    functions = _functions(framework, verdict.case, earlier)
    start = f"print(*{_called(framework.start())}, flush=True)"  # or a crash would lose it
    before = [_earlier_lines(framework, case) for case in earlier]
    main = "\n\n".join([start, *before, "\n".join(_own_input_lines(verdict)), *_call_and_check(verdict, framework)])
    return _with_imports("\n\n\n".join([*functions.definitions, main]), functions.imports)


def of_two_frameworks(verdict: Verdict, ours: Framework, theirs: Framework) -> str:
    imports = ["from concurrent.futures import ProcessPoolExecutor", "from multiprocessing import get_context"]
    sides = []
    for name, framework in (("ours", ours), ("theirs", theirs)):
        functions = _functions(framework, verdict.case)
        imports += functions.imports
        main = [_called(framework.start()), *_own_input_lines(verdict), _call_lines(framework, verdict.case)]
        body = "\n\n".join([*functions.definitions, "\n".join([*main, "return result"])])
        sides.append(f"def {name}():\n" + textwrap.indent(body, "    "))
    check = textwrap.indent(difference_check(verdict), "    ")
    return _with_imports("\n\n\n".join([*sides, f"{_RUN_BOTH}\n{check}"]), imports)
