"""`python -m benchmarks [NAME]...` runs the named measurements, or all of them."""

import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks import sampling, speed, verdicts
from benchmarks.mutation.measure import mutation
from benchmarks.page import page

MEASUREMENTS: dict[str, Callable[[Path], None]] = {
    "baseline": speed.baseline,
    "smoke": speed.smoke,
    "full": speed.full,
    "models": speed.models,
    "scaling": speed.scaling,
    "large": speed.large,
    "repro": speed.repro,
    "shares": verdicts.shares,
    "diagnoses": verdicts.diagnoses,
    "mutation": mutation,
    "pairs": verdicts.pairs,
    "samples": sampling.samples,
    "planning": sampling.planning,
    "page": page,
}

if unknown := set(sys.argv[1:]) - set(MEASUREMENTS):
    sys.exit(f"unknown measurement {', '.join(sorted(unknown))}; use {', '.join(MEASUREMENTS)}")
for name in sys.argv[1:] or MEASUREMENTS:
    print(f"== {name}", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        MEASUREMENTS[name](Path(folder))
