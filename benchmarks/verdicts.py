"""How much of the bound correct kernels use, and how many planted faults are caught and named."""

import os
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import numpy as np

from conformance import check
from conformance.backends.plugin import Plugin
from conformance.cases.suites import select_cases
from conformance.explain.diagnosis import diagnose
from conformance.reports.text import markdown_table
from conformance.verdicts.verdict import Verdict
from reference.operators.resize import MODES
from tests.kernels.honest import CORRECT
from tests.kernels.planted import FAULTS, first_failures, sampled_failures, true_of
from tests.kernels.unforeseen import UNFORESEEN

_COLUMNS = (
    *(("float32", "tight"), ("float64", "tight"), ("float16", "tight"), ("float16", "loose")),
    *(("bfloat16", "tight"), ("bfloat16", "loose"), ("uint8", "tight"), ("uint8", "loose")),
    *(("int8", "tight"), ("int8", "loose")),
)
Shares = dict[tuple[str, str, str], float]


def _shares_of(name: str) -> tuple[Shares, list[str], int]:
    np.seterr(all="ignore")
    worst: Shares = {}
    failures, count = [], 0
    for case, _ in select_cases(["full"]):
        row, count = check(case, CORRECT[name]), count + 1
        if row["status"] != "pass":
            failures.append(case.id)
        key = (case.mode, case.dtype, str(row["grade"]))
        worst[key] = max(worst.get(key, 0), row.get("share") or 0)
    return worst, failures, count


def shares(_: Path) -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        results = dict(zip(CORRECT, pool.map(_shares_of, CORRECT), strict=True))
    for name, (_shares, failures, count) in results.items():
        print(f"{name}: {len(failures)} failures in {count:,} cases", *failures[:5])
    lines = [
        [mode, *(f"{max(worst.get((mode, *column), 0) for worst, *_ in results.values()):.2f}" for column in _COLUMNS)]
        for mode in MODES
    ]
    print(markdown_table(["Mode", *map(" ".join, _COLUMNS)], lines))


def _answers(name: str, fault: Any, failures: list[Verdict]) -> list[str]:
    answers = []
    for verdict in failures:
        diagnosis = diagnose(verdict, Plugin("kernel", fault.kernel))
        answers.append("none" if not diagnosis else "true" if true_of(fault, diagnosis) else "false")
        if diagnosis and answers[-1] == "false":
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
