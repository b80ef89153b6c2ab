"""The numbers of docs/one-case.md are those of a real call."""

import re
from types import SimpleNamespace

from conformance import Case
from conformance.backends.plugin import Plugin
from conformance.explain.diagnosis import diagnose
from conformance.verdicts.judge import judge
from tests.conftest import ROOT

PAGE = (ROOT / "docs/one-case.md").read_text()
CASE = Case.parse(re.search(r"conformance repro (\S+)", PAGE)[1])


def test_the_table_is_what_torch_and_the_reference_give(real):
    verdict = judge(CASE, real("torch"))
    comparison = verdict.comparison()
    assert "x = " + ", ".join(f"{x:.8f}" for x in verdict.trial.source.ravel()) in PAGE
    columns = (comparison.expected, verdict.trial.seen, comparison.error, comparison.allowed)
    for exact, seen, error, bound in zip(*(column.ravel() for column in columns), strict=True):
        assert f"| {exact:.9f} | {seen:.9f} | {error:.3g} | {bound:.3g} |" in PAGE
    assert f"| {comparison.allowed.ravel()[2] * 2**24:.2f} |" in PAGE


def test_the_failing_kernel_is_diagnosed_as_described():
    names = {}
    exec(re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)[-1], names)
    kernel = Plugin("kernel", SimpleNamespace(forward=names["forward"]))
    verdict = judge(CASE, kernel)
    assert f"gives {verdict.trial.seen.ravel()[1]:.9f}, which is {verdict.row['abs']:.3g} from" in PAGE
    assert f"Diagnosis: {diagnose(verdict, kernel).text}\n" in PAGE
