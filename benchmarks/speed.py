"""Wall time and peak memory of whole commands."""

import compileall
import contextlib
import json
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import psutil

# With two modes and two conventions, these make `_SMALL_CASES` cases.
SHAPES = [[1, 2, h, w] for h in range(3, 13) for w in range(3, 13)]
SIZES = [[h, w] for h in range(2, 17, 3) for w in range(2, 12)]
_CONFORMANCE = (sys.executable, "-m", "conformance")
_SMALL_CASES = 20_000
_SECONDS_BETWEEN_SAMPLES = 0.25  # each takes a few milliseconds of a core
_REPEATS = 3
_ROOT = Path(__file__).parents[1]
_FIRST_RELEASE = "3a9d3f3"


def measure(label: str, *command: object, statuses: tuple[int, ...] = (0,), source: Path | None = None) -> float:
    """Memory is the largest sum over the process and its descendants. `source` holds another version of the code."""
    start, peak = time.perf_counter(), 0
    words = list(map(str, command))
    process = subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, cwd=source)
    with ThreadPoolExecutor(1) as waiter:  # which sees the end at once, and not at the next sample
        end = waiter.submit(lambda: (process.wait(), time.perf_counter()))
        while not wait([end], _SECONDS_BETWEEN_SAMPLES).done:
            peak = max(peak, _resident(process.pid))
    status, end_time = end.result()
    if status not in statuses:
        sys.exit(f"{label}: exit status {status}")
    print(f"{label}: {end_time - start:.2f} s, {peak / 1e9:.2f} GB", flush=True)
    return end_time - start


def _resident(pid: int) -> int:
    with contextlib.suppress(psutil.Error):
        process = psutil.Process(pid)
        return sum(member.memory_info().rss for member in (process, *process.children(recursive=True)))
    return 0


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
    for seeds in (1, 10):
        matrix, label = _small(folder, seeds), f"{_SMALL_CASES * seeds:,} cases"
        ours = [_measure_small(label, matrix, folder / f"{seeds}-{repeat}") for repeat in range(_REPEATS)]
        print(f"{label}: {seeds * theirs / statistics.median(ours):.1f} times the rate by hand, by the median")


def _first_release(folder: Path) -> Path:
    """From the repository's history."""
    source = folder / "first-release"
    source.mkdir()
    archive = subprocess.check_output(["git", "archive", _FIRST_RELEASE], cwd=_ROOT)
    subprocess.run(["tar", "-x"], input=archive, cwd=source, check=True)
    return source


def smoke(folder: Path) -> None:
    """On the default backends, in turn with the first release and its smaller `smoke`."""
    sources = {"the first release": _first_release(folder), "today": _ROOT}
    seconds: dict[str, list[float]] = {name: [] for name in sources}
    for source in sources.values():
        compileall.compile_dir(source / "conformance", quiet=1)
    for repeat in range(_REPEATS):
        for name, source in sources.items():
            command = (*_CONFORMANCE, "run", "-j", 2, "--out", folder / f"{name} {repeat}")
            seconds[name].append(measure(f"smoke, {name}", *command, source=source))
    then, now = map(statistics.median, seconds.values())
    print(f"smoke takes {now / then:.2f} of the time that it took then, by the medians")


def full(folder: Path) -> None:
    measure("full on the default backends", *_CONFORMANCE, "run", "full", "-j", 2, "--out", folder)


def models(folder: Path) -> None:
    measure("models on the default backends", *_CONFORMANCE, "run", "models", "-j", 2, "--out", folder)


def scaling(folder: Path) -> None:
    """A hundred thousand rows and a million, run and then reported in each format."""
    seconds: dict[str, list[float]] = defaultdict(list)
    for seeds in (5, 50):
        rows, run = f"{_SMALL_CASES * seeds:,} rows", folder / str(seeds)
        seconds["run"].append(_measure_small(f"{rows}, run", _small(folder, seeds), run))
        for form in ("md", "html", "csv", "json", "junit"):
            command = (*_CONFORMANCE, "report", run, "--format", form, "--out", folder / "report")
            seconds[form].append(measure(f"{rows}, {form}", *command))
    for name, (few, many) in seconds.items():
        print(f"{name}: ten times the rows take {many / few:.1f} times as long")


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
