"""The parts of the README that come from the runs. Each stands between two comments that name it."""

import re
from collections.abc import Mapping
from pathlib import Path

from conformance.reports.markdown import labels_of
from conformance.reports.markdown_answers import USUAL, answer_table
from conformance.reports.schema import Report

README = Path("README.md")
_CALLS = ("Nearest", "Bilinear", "Bilinear, align_corners", "Bilinear, antialias", "Bicubic", "grid_sample")
_BACKENDS = ("torch", "tensorflow", "onnxruntime", "opencv", "pillow")


def headline_answers(report: Report) -> str:
    labels = labels_of(report)
    shown = {
        number: labels[number] for number, backend in enumerate(report["backends"]) if backend["name"] in _BACKENDS
    }
    return answer_table(report, USUAL[0], shown, _CALLS)


def with_parts(readme: str, parts: Mapping[str, str]) -> str:
    for name, text in parts.items():
        opening, closing = f"<!-- {name} -->", f"<!-- /{name} -->"
        found = re.search(f"{opening}.*{closing}", readme, re.DOTALL)
        if found is None:
            raise SystemExit(f"Nothing was published: {README} lacks {opening} or {closing}.")
        readme = f"{readme[: found.start()]}{opening}\n\n{text}\n\n{closing}{readme[found.end() :]}"
    return readme
