"""Rewrites reports/ from real runs: `tox -e publish`, or `tox -e publish -- FOLDER` to go on there."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from conformance.backends.frameworks.registry import FRAMEWORKS
from conformance.backends.registry import find_backend
from conformance.backends.starting import start_isolated
from conformance.cases.model import Case
from conformance.known.entries import CLASSES, Known
from conformance.known.reading import load_known
from conformance.operators.resize.case import describe_method
from conformance.operators.resize.catalogue import all_methods
from conformance.operators.resize.porting import answers
from conformance.operators.resize.porting.sweep import sweep
from conformance.operators.resize.report_rows import Section
from conformance.reports import markdown
from conformance.reports.build import build_report, report_of, standing_in, tally
from conformance.reports.html import as_html
from conformance.reports.schema import Report
from conformance.reports.text import markdown as text
from conformance.reports.text import markdown_code, markdown_table
from conformance.runs.folder import Run, find_runs
from conformance.runs.writing import new_folder
from reference.operators.resize import Method
from tools.runs import PUBLISHED_BACKENDS, make_missing_runs

FOLDER = Path("reports")
_GENERATED = "Written by `tox -e publish`."
_README_FEATURES = ("nearest, asymmetric, floor", "linear, half_pixel", "linear, align_corners", "cubic, half_pixel")
_README_BACKENDS = ("torch", "tensorflow", "onnxruntime", "hexagon", "ncnn:vulkan16", "npu", "mlu")
_OFFERING_NEARLY_ALL = frozenset({"onnxruntime", "openvino"})
_SIZES_NAMED = 3
# As Python writes it, or TorchScript in a comment of its graph.
_FOLDER_IN_A_STACK = re.compile(r'(?<=File ")/([^"\n]*/)?|(?<=# )/\S*/')


class _Offer(NamedTuple):
    """The cases on which a method is tried, and the frameworks that have a call for it."""

    cases: list[Case]
    frameworks: list[str]


def _finding(entry: Known, backend: str, count: int) -> Iterator[str]:
    extent = f"cases: {count:,}" if count else "none of the cases that were run shows it"
    source = f" [Source]({entry.source})." if entry.source else ""
    yield f"**{text(entry.name)}** ({entry.fault_class}; {extent}). {text(entry.cause)}{source}"
    replay = "".join(f" --after {earlier}" for earlier in entry.after)
    yield f"    conformance repro {entry.case} -b {backend}{replay}"


def _findings(report: Report) -> Iterator[str]:
    yield (
        f"{_GENERATED} Each finding has a small case that shows it, and the number of cases that show it in `full` "
        "and `models` (`smoke` on the routes and on the backends that `conformance install` sets up), `special` and "
        "`invalid`. A variant or a route lists only what its frameworks do not."
    )
    yield (
        "A *defect* contradicts the framework's own documentation, its own forward, or itself. A *limit* is not "
        "documented, and contradicts nothing. A *documented* difference is what the framework says that it does, "
        "and is no fault. The classes are model-labelled."
    )
    entries = sorted(load_known(), key=lambda entry: CLASSES.index(entry.fault_class))
    backends = report["backends"]
    for number in sorted(range(len(backends)), key=lambda number: backends[number]["name"]):
        backend = backends[number]
        counts = {cause["title"]: cause["count"] for cause in report["causes"] if cause["backend"] == number}
        own: dict[str, Known] = {}
        for entry in entries:
            if entry.backends[0] == backend["name"]:
                own.setdefault(entry.name, entry)
        if own:
            yield f"## {text(backend['label'])} {text(backend['version'])}, {text(backend['device'])}"
        for entry in own.values():
            yield from _finding(entry, backend["name"], counts.get(entry.name, 0))


def _offer(method: Method) -> _Offer:
    cases = list(sweep(Case(shape=(1, 3, 24, 40), size=(36, 25), **method._asdict())))
    return _Offer(cases, [name for name in FRAMEWORKS if answers.answer(name, cases[:1], None, None).code])


def _common_offers() -> dict[Method, _Offer]:
    methods = [method for method in all_methods() if not method.coordinates.startswith(("pytorch", "half_pixel_"))]
    offers = {method: _offer(method) for method in methods}
    return {method: offer for method, offer in offers.items() if len(set(offer.frameworks) - _OFFERING_NEARLY_ALL) >= 2}


def _porting() -> Iterator[str]:
    yield (
        f"{_GENERATED} For each call that at least two of the frameworks offer, other than ONNX Runtime and OpenVINO, "
        "which take nearly any: the first framework's call, and whether each other one computes the same. Both sides "
        "were run in float32 at the sizes that `conformance port` tries, which also prints the calls in full."
    )
    offers = _common_offers()
    outputs = {}
    for name in FRAMEWORKS:
        with start_isolated(find_backend(name)) as backend:
            outputs[name] = {method: answers.outputs(offer.cases, backend) for method, offer in offers.items()}
    for method, offer in offers.items():
        source = offer.frameworks[0]
        yield f"## {describe_method(method)}"
        lines = []
        for name in FRAMEWORKS:
            result = answers.answer(name, offer.cases, outputs[source][method], outputs[name][method])
            exceptions = "".join(
                f"; {what} at {len(sizes)} of {result.checked}, such as {', '.join(sizes[:_SIZES_NAMED])}"
                for what, sizes in result.exceptions.items()
            )
            code = markdown_code(result.code.replace("\n", "; ")) if result.code else ""
            lines.append([name, "the source" if name == source else result.answer + exceptions, code])
        yield markdown_table(("Framework", "Answer", "Call"), lines)


def _readme_table(report: Report) -> str:
    labels = {
        number: text(backend["label"])
        for number, backend in enumerate(report["backends"])
        if backend["name"] in _README_BACKENDS
    }
    lines = []
    for row in report["compatibility"]:
        if row["feature"] in _README_FEATURES and row["section"] == Section.METHOD:
            cells = [row["cells"][number] for number in labels]
            lines.append([row["feature"], *(markdown.cell_text({**cell, "not_run": 0}) for cell in cells)])
    return markdown_table(["Cases that pass", *labels.values()], lines)


def _place_in_the_tables(run: Run) -> int:
    """The columns keep their order, in whatever order the runs were made."""
    order = PUBLISHED_BACKENDS
    first_backend = next(iter(run.info.backends))
    return order.index(first_backend) if first_backend in order else len(order)


def _drop_folders_from_stacks(report: Report) -> None:
    """Where the publisher's files lie is nobody's business."""
    for cause in report["causes"]:
        cause["detail"] = _FOLDER_IN_A_STACK.sub("", cause["detail"])
        cause["probe_death"] = _FOLDER_IN_A_STACK.sub("", cause["probe_death"])


def publish(folder: Path) -> None:
    make_missing_runs(folder)
    runs = sorted(find_runs([str(folder)]), key=_place_in_the_tables)
    # The tables hold what every correct kernel passes; the findings add what reasonable kernels disagree on.
    everything = build_report(runs)
    tallies = tally([run for run in runs if "special" not in run.info.command])
    full = report_of(tallies)
    if not standing_in(everything).green:
        sys.exit("Nothing was published: the runs are incomplete, or have unexpected failures.")
    _drop_folders_from_stacks(full)
    about = (
        f"{_GENERATED} The suites `full` and `models`, or on the routes and the backends that `install` sets up, "
        "`smoke`."
    )
    files = {
        "compatibility.md": markdown.document(
            "Compatibility", about, *markdown.overview(full), *markdown.compatibility(full)
        ),
        "tolerance.md": markdown.document("Tolerance", about, *markdown.tolerance(full)),
        "findings.md": markdown.document("Findings", *_findings(everything)),
        "porting.md": markdown.document("Porting", *_porting()),
        "index.html": as_html(full, tallies),
    }
    for name, content in files.items():
        (FOLDER / name).write_text(content, "utf-8")
    readme = Path("README.md")
    table = re.compile(r"^\| Cases that pass .*\n(\|.*\n)*", re.MULTILINE)
    readme.write_text(table.sub(lambda _: _readme_table(full) + "\n", readme.read_text("utf-8")), "utf-8")


if __name__ == "__main__":
    publish(Path(sys.argv[1]) if sys.argv[1:] else new_folder())
