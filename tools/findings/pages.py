"""The pages of findings, by their paths in the folder of reports."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from conformance.known.entries import FaultClass, Known
from conformance.reports.markdown import document
from conformance.reports.schema import Report
from conformance.reports.text import markdown, markdown_code, markdown_table
from tools.findings.catalogue import Fault, faults_of
from tools.findings.harm import LARGE_ERROR, VISIBLE_ERROR, Finding, Harm
from tools.findings.reach import LONGEST_SIDE, SHORTEST_SIDE
from tools.findings.wording import command_of, defect_blocks, link, reach_text, symptom

INDEX, PAGES, SCRIPTS = "findings.md", "findings", "scripts"
_GENERATED = "Written by `tox -e publish`."
_EMULATED = "emulated"
_HEADINGS = {
    Harm.SILENT_IN_COMMON_CALLS: "Silently wrong in common calls",
    Harm.SILENT_IN_CORNERS: "Silently wrong in rarer calls, or only slightly",
    Harm.CRASH: "A legal call crashes or hangs",
    Harm.EXCEPTION: "A legal call raises an exception",
    Harm.CRASH_ON_ILLEGAL_CALL: "An illegal call crashes or hangs",
    Harm.ILLEGAL_CALL_ACCEPTED: "An illegal call is accepted",
    Harm.NOT_SEEN: "Not seen on this machine",
}
_OTHER_CLASSES = {
    FaultClass.LIMIT: (
        "limits",
        "Limits",
        "A *limit* is not documented and contradicts nothing, such as a 16-bit sum that stalls. It is no defect.",
    ),
    FaultClass.DOCUMENTED: (
        "documented",
        "Documented differences",
        "Here a framework differs from the reference, and says that it does. That is no fault.",
    ),
}
_ABOUT_EMULATORS = (
    "These are faults of our own emulators, which are modelled on the source of kernels for those devices. "
    "No device was run, so they are not ranked with the others."
)
_ABOUT_SNIPPETS = (
    "Each piece of Python is the framework's own call. It leaves out the imports and the loading of the inputs, and "
    "its comments name any other step that it leaves out. The script has them all."
)
_RULE = f"""\
The defects are grouped by what happens to the caller, the gravest group first. A wrong result that raises no error \
is *silent*. A *common* call has images of {SHORTEST_SIDE} to {LONGEST_SIDE:,} pixels a side, a usual type, plain \
data and no rare option ([in full](../docs/findings.md#the-ranking)). An *error* is that of the case shown, as a share \
of its largest expected value. Within a group, each of these decides in turn:

1. An error of at least {VISIBLE_ERROR:.0%} comes first. The first group has no others.
2. Real hardware comes before a simulator, a software GPU or an emulated CPU, whose fault may be its own.
3. A kernel that reads beyond its input, or leaves output unwritten, comes first.
4. An error of at least {LARGE_ERROR:.0%} comes first.
5. The larger share of failing cases comes first: of the common ones, and then of all.

*Cases* are this suite's cases of that operator which the backend ran. They seek out corners, so a share says little \
of how often a real model is hit. A case that shows several faults counts for one of them. \
Where none counts for a defect, it has *only the case shown*, which was run for its page."""


def page_of(finding: Finding) -> str:
    """A framework's devices and routes share its page, as they share its maintainers."""
    return _EMULATED if finding.emulated else re.split("[:+@]", finding.fault.backend)[0]


def address_of(finding: Finding) -> str:
    """From the folder of reports."""
    return f"{PAGES}/{page_of(finding)}.md#{finding.name}"


def _counts(report: Report, name: str) -> dict[int, int]:
    """Of the cases that show a fault, by the backend's place in the report."""
    return {cause["backend"]: cause["count"] for cause in report["causes"] if cause["known"] and cause["title"] == name}


def _index_table(findings: Sequence[Finding], ranks: dict[str, int], on_its_page: bool = False) -> str:
    rows = []
    for finding in findings:
        address = f"#{finding.name}" if on_its_page else address_of(finding)
        rank = [] if finding.emulated else [str(ranks[finding.name])]
        title = f"[{markdown(finding.name)}]({address})"
        rows.append([*rank, title, markdown(finding.label), symptom(finding), reach_text(finding)])
    headings = ["Defect", "Backend", "Seen", "Cases that show it"]
    return markdown_table(headings if findings[0].emulated else ["Rank", *headings], rows)


def _index(findings: Sequence[Finding], ranks: dict[str, int], others: dict[FaultClass, list[Fault]]) -> Iterator[str]:
    real = [finding for finding in findings if not finding.emulated]
    emulated = [finding for finding in findings if finding.emulated]
    scripts = sum(finding.script is not None for finding in real)
    yield (
        f"{_GENERATED} A *defect* contradicts the framework's own documentation, or the framework itself. "
        f"These are the {len(real)} that the suite has found in real frameworks, ranked by harm. Each links to the "
        f"call, the values and what it contradicts. {scripts} have a script that needs nothing of this project, and "
        "each of those was run and failed. The classes and the causes are model-labelled."
    )
    groups = [(_HEADINGS[harm], list(group)) for harm, group in groupby(real, key=lambda finding: finding.harm)]
    contents = [[f"[{heading}](#{_anchor(heading)})", str(len(group))] for heading, group in groups]
    if emulated:
        contents.append([f"Apart: [defects of our own emulators]({PAGES}/{_EMULATED}.md)", str(len(emulated))])
    for fault_class, (page, title, _) in _OTHER_CLASSES.items():
        contents.append([f"No defects: [{title.lower()}]({PAGES}/{page}.md)", str(len(others[fault_class]))])
    yield markdown_table(["What happens", "Findings"], contents)
    frameworks = sorted({page_of(finding) for finding in real})
    yield f"By framework: {', '.join(f'[{name}]({PAGES}/{name}.md)' for name in frameworks)}."
    yield from ("## How they are ranked", _RULE)
    for heading, group in groups:
        yield from (f"## {heading}", _index_table(group, ranks))


def _anchor(heading: str) -> str:
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def _defects_page(page: str, findings: Sequence[Finding], ranks: dict[str, int], report: Report) -> str:
    about = f"The gravest come first, with their [rank among all defects](../{INDEX})."
    title = f"Defects in {page}"
    if page == _EMULATED:
        title, about = "Defects of our own emulators", _ABOUT_EMULATORS
    blocks = [f"{_GENERATED} {about} The expected values are the exact reference's, and arrays are shown flat."]
    if page != _EMULATED:
        blocks.append(_ABOUT_SNIPPETS)
    blocks.append(_index_table(findings, ranks, on_its_page=True))
    for finding in findings:
        backends = [report["backends"][place] for place in _counts(report, finding.name)]
        also_on = [backend["label"] for backend in backends if backend["name"] != finding.fault.backend]
        blocks += defect_blocks(finding, also_on)
    return document(title, *blocks)


def _other_fault(fault: Fault, count: int) -> Iterator[str]:
    extent = f"cases: {count:,}" if count else "no case of the runs counts for it"
    links = [
        link(words, address)
        for words, address in (("Source", fault.entry.source), ("Upstream", fault.upstream))
        if address
    ]
    sentences = [markdown(fault.entry.cause), *(f"{one}." for one in links)]
    yield f"**{markdown(fault.name)}** ({extent}). {' '.join(sentences)}"
    yield markdown_code(command_of(fault.entry))


def _other_page(title: str, about: str, faults: Sequence[Fault], report: Report) -> str:
    contents, blocks = [], []
    places = {backend["name"]: place for place, backend in enumerate(report["backends"])}
    for name, group in groupby(sorted(faults, key=lambda fault: fault.backend), key=lambda fault: fault.backend):
        its_faults, place = list(group), places.get(name)
        backend = None if place is None else report["backends"][place]
        label = backend["label"] if backend else f"{name} (not in the runs)"
        contents.append([f"[{markdown(label)}](#{_anchor(label)})", str(len(its_faults))])
        blocks.append(f"## {markdown(label)}")
        if backend:
            blocks.append(markdown(f"Version {backend['version']}, on {backend['device']}."))
        for fault in its_faults:
            blocks += _other_fault(fault, 0 if place is None else _counts(report, fault.name).get(place, 0))
    introduction = (
        f"{_GENERATED} {about} The [defects](../{INDEX}) stand apart. Each has the number of cases that show it, and "
        "the command for a small one. A variant or a route lists only what its frameworks do not. "
        "The classes are model-labelled."
    )
    return document(title, introduction, markdown_table(["Backend", title], contents), *blocks)


def pages_of(findings: Sequence[Finding], entries: Sequence[Known], report: Report) -> dict[str, str]:
    """The findings are ranked. The scripts are among the pages."""
    ranks = {finding.name: rank for rank, finding in enumerate(findings, 1)}
    others = {fault_class: faults_of(entries, fault_class) for fault_class in _OTHER_CLASSES}
    pages = {INDEX: document("Findings", *_index(findings, ranks, others))}
    for page, group in groupby(sorted(findings, key=page_of), key=page_of):
        pages[f"{PAGES}/{page}.md"] = _defects_page(page, list(group), ranks, report)
    for fault_class, (page, title, about) in _OTHER_CLASSES.items():
        pages[f"{PAGES}/{page}.md"] = _other_page(title, about, others[fault_class], report)
    return pages | {f"{SCRIPTS}/{finding.name}.py": finding.script.text for finding in findings if finding.script}
