"""The three defects on the README's first screen. The words are here, and the numbers come from the run."""

from collections.abc import Iterable
from typing import NamedTuple

from conformance.reports.text import markdown
from tools.findings.catalogue import FindingsError
from tools.findings.figures import number, numbers
from tools.findings.harm import Finding
from tools.findings.pages import address_of

_DIGITS = 3


class _Story(NamedTuple):
    case: str  # the one that the words describe
    words: str


_STORIES = {
    "torch-grid-sample-offsets-wrap": _Story(
        "grid_sample-linear-1x1x300x300-size=8x8-zeros-half_pixel-points=pile-float16-NCHW-forward-seed=1",
        "**PyTorch {version}** reads the wrong pixels when `grid_sample` warps a large float16 image on the CPU. "
        "On a 300×300 image, {wrong} of {elements} samples were wrong: one should be {expected}, and is {seen}.",
    ),
    "xla-16-bit-linear-gradient-is-float32": _Story(
        "resize-linear-1x1x1x4-size=1x5-half_pixel-float16-NHWC-backward",
        "**TensorFlow {version}**, with `jit_compile=True` on the CPU, returns noise as the gradient of a float16 "
        "bilinear resize. From 4 pixels to 5, it should be {all_expected}, and is {all_seen}.",
    ),
    "scipy-last-output-is-zero": _Story(
        "resize-linear-1x1x8-size=26-align_corners-float32-NCHW-forward-data=ones",
        "**SciPy {version}** blanks the last row or column of `ndimage.zoom` at some sizes. "
        "Zoom 8 ones to {elements}, and the last should be {expected}, but is {seen}.",
    ),
}


def _item(story: _Story, finding: Finding, reports: str) -> str:
    values = finding.seen.values
    if values is None or finding.script is None or finding.fault.entry.case != story.case:
        raise FindingsError(
            f"the README's words on {finding.name} no longer fit it: it must give wrong values on {story.case}"
        )
    words = story.words.format(
        version=markdown(finding.seen.version.partition("+")[0]),
        wrong=values.wrong,
        elements=values.elements,
        expected=number(values.expected, _DIGITS),
        seen=number(values.seen, _DIGITS),
        all_expected=f"`{numbers(values.all_expected, _DIGITS)}`",
        all_seen=f"`{numbers(values.all_seen, _DIGITS)}`",
    )
    return f"- {words} [The finding]({reports}/{address_of(finding)})."


def readme_defects(findings: Iterable[Finding], reports: str = "reports") -> str:
    """A list in Markdown, with no newline at its end. `reports` is the way from the README to that folder."""
    by_name = {finding.name: finding for finding in findings}
    if missing := [name for name in _STORIES if name not in by_name]:
        raise FindingsError(f"the README tells of {', '.join(missing)}, which is no longer a defect")
    return "\n".join(_item(story, by_name[name], reports) for name, story in _STORIES.items())
