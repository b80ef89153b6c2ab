"""Wall time and peak memory of whole commands."""

import contextlib
import json
import statistics
import subprocess
import sys
import time
from pathlib import Path

import psutil

# With two modes and two conventions, these make `_SMALL_CASES` cases.
SHAPES = [[1, 2, h, w] for h in range(3, 13) for w in range(3, 13)]
SIZES = [[h, w] for h in range(2, 17, 3) for w in range(2, 12)]
_CONFORMANCE = (sys.executable, "-m", "conformance")
_SMALL_CASES = 20_000
_SECONDS_BETWEEN_SAMPLES = 0.1


def measure(label: str, *command: object, statuses: tuple[int, ...] = (0,)) -> float:
    """Memory is the sum over the process and its descendants, sampled ten times a second."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        with contextlib.suppress(psutil.Error):
            family = (process, *process.children(recursive=True))
            peak = max(peak, sum(member.memory_info().rss for member in family))
        time.sleep(_SECONDS_BETWEEN_SAMPLES)
    seconds = time.perf_counter() - start
    if process.returncode not in statuses:
        sys.exit(f"{label}: exit status {process.returncode}")
    print(f"{label}: {seconds:.1f} s, {peak / 1e9:.2f} GB", flush=True)
    return seconds


def _matrix(path: Path, **lists: object) -> Path:
    path.write_text(json.dumps([{"matrix": lists}]))
    return path


def _small(folder: Path, seeds: int) -> Path:
    methods = {"mode": ["linear", "cubic"], "coordinates": ["half_pixel", "align_corners"]}
    return _matrix(folder / f"small-{seeds}.yaml", shape=SHAPES, size=SIZES, seed=list(range(seeds)), **methods)


def _measure_small(label: str, matrix: Path, out: Path) -> float:
    return measure(label, *_CONFORMANCE, "run", matrix, "-b", "torch", "-j", 2, "--out", out)


def baseline(folder: Path) -> None:
    suite = (sys.executable, "-m", "pytest", "-q", "--tb=no", "-n", 2, "-p", "no:conformance")
    # A few items fail, at sizes where onnx.reference itself is off by a pixel.
    by_hand = Path(__file__).with_name("by_hand.py")
    theirs = measure(f"by hand, {_SMALL_CASES:,} cases", *suite, by_hand, statuses=(0, 1))
    matrix = _small(folder, seeds=1)
    ours = [_measure_small("conformance run", matrix, folder / str(repeat)) for repeat in range(3)]
    print(f"{theirs / statistics.median(ours):.1f} times as fast, by the median")


def smoke(folder: Path) -> None:
    measure("smoke on the default backends", *_CONFORMANCE, "run", "-j", 2, "--out", folder)


def full(folder: Path) -> None:
    measure("full on the default backends", *_CONFORMANCE, "run", "full", "-j", 2, "--out", folder)


def scaling(folder: Path) -> None:
    few, many = (
        _measure_small(f"{_SMALL_CASES * seeds:,} cases", _small(folder, seeds), folder / str(seeds))
        for seeds in (2, 20)
    )
    print(f"ten times the cases take {many / few:.1f} times as long")


def large(folder: Path) -> None:
    matrix = _matrix(folder / "large.yaml", shape=[[1, 3, 1080, 1920]], size=[[2160, 3840]], mode=["linear"])
    measure("1080p to 2160p", *_CONFORMANCE, "run", matrix, "-b", "torch", "--out", folder / "run")


def repro(folder: Path) -> None:
    for backend, call in (
        ("mlu", "linear-1x3x224x224-size=299x299-half_pixel-float32-NCHW-backward"),
        ("npu", "linear-1x3x224x224-size=299x299-half_pixel-float16-NCHW-forward"),
        ("tensorflow", "cubic-1x3x224x224-size=299x299-align_corners-float32-NHWC-forward"),
    ):
        command = (*_CONFORMANCE, "repro", f"resize-{call}", "-b", backend, "--shrink")
        measure(f"repro --shrink on {backend}", *command, statuses=(1,))
