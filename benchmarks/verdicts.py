"""How much of the bound correct kernels use, and how many planted faults are caught and named."""

import os
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from conformance import check
from conformance.backends.plugin import Plugin
from conformance.cases.suites import select_cases
from conformance.explain.diagnosis import diagnose
from conformance.hosts.answers import Status
from conformance.operators.resize.suites.factors import coverage_of
from conformance.reports.text import markdown_table
from conformance.verdicts.rows import Grade
from conformance.verdicts.verdict import Verdict
from reference.names import HALVES, INTEGERS
from reference.operators.resize import MODES
from tests.kernels.honest import CORRECT
from tests.kernels.planted import FAULTS, first_failures, sampled_failures, true_of
from tests.kernels.unforeseen import UNFORESEEN

_COLUMNS = (
    ("float32", Grade.TIGHT),
    ("float64", Grade.TIGHT),
    *((dtype, grade) for dtype in (*HALVES, *INTEGERS) for grade in (Grade.TIGHT, Grade.LOOSE)),
)
_FAILURES_NAMED = 5


class _KernelResult(NamedTuple):
    largest_shares: dict[tuple[str, str, str], float]  # by mode, type and grade
    failures: list[str]
    cases: int


def _check_kernel(name: str) -> _KernelResult:
    np.seterr(all="ignore")
    largest: dict[tuple[str, str, str], float] = {}
    failures, count = [], 0
    for case, _ in select_cases(["full"], "op=resize,reshape"):
        row = check(case, CORRECT[name])
        count += 1
        if row["status"] != Status.PASS:
            failures.append(case.id)
        key = (case.mode, case.dtype, str(row["grade"]))
        largest[key] = max(largest.get(key, 0), row.get("share") or 0)
    return _KernelResult(largest, failures, count)


def shares(_: Path) -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        results = dict(zip(CORRECT, pool.map(_check_kernel, CORRECT), strict=True))
    for name, result in results.items():
        print(f"{name}: {len(result.failures)} failures in {result.cases:,} cases", *result.failures[:_FAILURES_NAMED])

    def largest_share(mode: str, dtype: str, grade: Grade) -> str:
        key = (mode, dtype, grade)
        found = [result.largest_shares[key] for result in results.values() if key in result.largest_shares]
        return f"{max(found):.2f}" if found else "none"

    lines = [[mode, *(largest_share(mode, dtype, grade) for dtype, grade in _COLUMNS)] for mode in MODES]
    print(markdown_table(["Mode", *map(" ".join, _COLUMNS)], lines))


def _answers(name: str, fault: Any, failures: list[Verdict]) -> list[str]:
    answers = []
    for verdict in failures:
        diagnosis = diagnose(verdict, Plugin("kernel", fault.kernel))
        if not diagnosis:
            answers.append("none")
        elif true_of(fault, diagnosis):
            answers.append("true")
        else:
            answers.append("false")
            print(f"false, for {name}: {diagnosis.text}: {verdict.case.id}", flush=True)
    return answers


def diagnoses(_: Path) -> None:
    np.seterr(all="ignore")
    smoke, special = ([case for case, _ in select_cases([name])] for name in ("smoke", "special"))
    first: Counter[str] = Counter()
    every: Counter[str] = Counter()
    for name, fault in FAULTS.items():
        answers = _answers(name, fault, first_failures(fault, smoke, 10))
        first[answers[0] if answers else "missed"] += 1
        every.update(answers)
    print(f"{len(FAULTS)} faults; on the first failing case: {dict(first)}; on the first ten: {dict(every)}")
    sampled: Counter[str] = Counter()
    for name, fault in UNFORESEEN.items():
        sampled.update(_answers(name, fault, sampled_failures(fault, smoke + special, 20)))
    print(f"{len(UNFORESEEN)} faults without a hypothesis; on up to twenty failing cases: {dict(sampled)}")


def pairs(_: Path) -> None:
    for name in ("smoke", "full"):
        coverage = coverage_of(case for case, _ in select_cases([name]))
        print(f"{name} has {coverage.pairs - len(coverage.missing)} of {coverage.pairs} pairs of levels")
