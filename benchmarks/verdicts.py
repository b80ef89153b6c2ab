"""How much of the bound correct kernels use, and how many planted faults are caught and named."""

import os
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np

from conformance import check
from conformance.backends.plugin import Plugin
from conformance.cases.suites import select_cases
from conformance.explain.diagnosis import diagnose
from conformance.reports.text import markdown_table
from reference.names import MODES
from tests.kernels.honest import CORRECT
from tests.kernels.planted import FAULTS, first_failures, true_of

_COLUMNS = (
    *(("float32", "tight"), ("float64", "tight"), ("float16", "tight"), ("float16", "loose")),
    *(("bfloat16", "tight"), ("bfloat16", "loose"), ("uint8", "tight"), ("int8", "tight")),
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


def diagnoses(_: Path) -> None:
    np.seterr(all="ignore")
    smoke = [case for case, _ in select_cases(["smoke"])]
    first: Counter[str] = Counter()
    every: Counter[str] = Counter()
    for name, fault in FAULTS.items():
        found = [diagnose(verdict, Plugin("kernel", fault.kernel)) for verdict in first_failures(fault, smoke, 10)]
        answers = ["none" if not one else "true" if true_of(fault, one) else "false" for one in found]
        first[answers[0] if answers else "missed"] += 1
        every.update(answers)
        if set(answers) != {"true"}:
            print(f"{name}: {dict(Counter(answers))}")
    print(f"{len(FAULTS)} faults; on the first failing case: {dict(first)}; on the first ten: {dict(every)}")
