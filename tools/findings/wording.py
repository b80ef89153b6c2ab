"""One defect in Markdown."""

import re
import shlex
from collections.abc import Iterator
from urllib.parse import quote

from conformance.backends.registry import find_backend
from conformance.cases.model import Case
from conformance.hosts.answers import Kind, Status
from conformance.known.entries import Known
from conformance.reports.text import markdown, markdown_code, printable
from conformance.reports.wording import after_options, repro_command
from reference.names import shape_in_layout
from tools.findings.calls import call_text
from tools.findings.checking import Match
from tools.findings.figures import digits_to_tell_apart, number, numbers, shape_text
from tools.findings.harm import Finding
from tools.findings.observing import WrongValues
from tools.findings.scripts import further_needs, install_commands

_MESSAGE_LINES, _MESSAGE_WIDTH = 6, 400
# The folders of an absolute path. An address has a colon or a name before its slashes.
_FOLDERS = re.compile(r"""(?<![\w:/.)\]-])/(?:[^\s/"':]+/)+""")
_ADDRESS_IN_MEMORY = re.compile(r"\b0x[0-9a-f]{9,}\b")
_SAFE_IN_A_LINK = "/:?#=&%+@,;~"


def link(words: str, address: str) -> str:
    """Anything but a web address stays text."""
    if not address.startswith(("https://", "http://")):
        return f"{words}: {markdown(address)}"
    return f"[{words}]({quote(address, _SAFE_IN_A_LINK)})"


def _title_of(address: str) -> str:
    """The name of a file in a repository, or else the address itself."""
    return markdown(address.rpartition("/")[2] if "/blob/" in address else address.removeprefix("https://"))


def fenced(text: str, language: str = "text") -> str:
    lines = "\n".join(map(printable, text.split("\n")))
    fence = "`" * max([2, *map(len, re.findall("`+", lines))]) + "`"
    return f"{fence}{language}\n{lines}\n{fence}"


def excerpt(message: str) -> str:
    """How a message begins, without the folders and addresses of the machine that it came from."""
    message = _ADDRESS_IN_MEMORY.sub("0x…", _FOLDERS.sub("", message))
    lines = [line.strip() for line in message.splitlines() if line.strip()]
    shown = [line if len(line) <= _MESSAGE_WIDTH else f"{line[:_MESSAGE_WIDTH]}…" for line in lines[:_MESSAGE_LINES]]
    return "\n".join(shown if len(lines) <= _MESSAGE_LINES else [*shown, "…"])


def command_of(entry: Known) -> str:
    return repro_command(entry.case, entry.backends[0], None, False, after_options(entry.after))


def _expected_shape(case: Case) -> str:
    return shape_text(shape_in_layout(case.result_shape, case.result_layout))


def _expected_and_seen(finding: Finding) -> tuple[str, str]:
    """In a few words each."""
    case, seen = finding.fault.case, finding.seen
    if values := seen.values:
        digits = digits_to_tell_apart(values.expected, values.seen)
        return number(values.expected, digits), number(values.seen, digits)
    expected = "an error" if case.invalid else "a result"
    if seen.status == Status.PASS:
        return expected, "no failure on this machine"
    if seen.status == Status.ERROR:
        return expected, f"an exception ({seen.message.partition(':')[0]})"
    if seen.status == Status.TIMEOUT:
        return expected, "a hang"
    if seen.status == Status.CRASH:
        return expected, seen.message.partition("\n")[0].removeprefix("killed by ")
    if seen.returned and case.invalid:
        return expected, f"a result of shape {shape_text(seen.returned.shape)}"
    if seen.returned and seen.kind == Kind.SHAPE:
        return f"shape {_expected_shape(case)}", shape_text(seen.returned.shape)
    if seen.returned and seen.kind == Kind.TYPE:
        return case.dtype, seen.returned.dtype
    return expected, excerpt(seen.message.partition("\n")[0])


def symptom(finding: Finding) -> str:
    expected, seen = _expected_and_seen(finding)
    return markdown(seen if finding.seen.status == Status.PASS else f"{seen} in place of {expected}")


def reach_text(finding: Finding) -> str:
    reach = finding.reach
    if not reach.cases:
        return "not in the runs"
    if not reach.failing:  # those of the runs that have the fault may count for another that they have too
        if finding.seen.status == Status.PASS:
            return "none on this machine"
        return "only the cases shown" if reach.example else "only the case shown"
    common = f"; {reach.common_failing:,} of {reach.common_cases:,} common" if reach.common_failing else ""
    return f"{reach.failing:,} of {reach.cases:,}{common}"


def _value_lines(values: WrongValues) -> Iterator[str]:
    digits = digits_to_tell_apart(values.expected, values.seen)
    if values.all_seen:
        yield f"expected  {numbers(values.all_expected, digits)}"
        yield f"seen      {numbers(values.all_seen, digits)}"
    else:
        yield f"expected  {number(values.expected, digits)} at {list(values.index)}"
        yield f"seen      {number(values.seen, digits)}"
    yield values.rule or f"Wrong by more than rounding allows: {values.wrong:,} of {values.elements:,} elements."


def _outcome(finding: Finding) -> str:
    seen = finding.seen
    if seen.values:
        return "\n".join(_value_lines(seen.values))
    expected, what = _expected_and_seen(finding)
    if finding.fault.case.invalid:
        expected += ", since the call is illegal"
    elif seen.status != Status.FAIL:
        expected += f" of shape {_expected_shape(finding.fault.case)}"
    if seen.status == Status.ERROR:
        what = excerpt(seen.message).replace("\n", "\n          ")
    elif seen.status == Status.CRASH:
        what = f"the process dies: {what}"
    return f"expected  {expected}\nseen      {what}"


def _script_blocks(finding: Finding) -> Iterator[str]:
    fault, script = finding.fault, finding.script
    spec = find_backend(fault.backend)
    if finding.emulated:
        yield "There is no standalone script, since the emulator is this project's own code. No device was run."
        return
    if script is None:
        yield (
            f"There is no standalone script. The fault needs this hardware: {markdown(fault.entry.hardware)}. "
            "Its case was run for this page and passed, so nothing here was seen again."
        )
        return
    checked = "It was run for this page, and failed in just this way."
    if script.match is Match.OTHER_MEMORY:
        checked = (
            "It was run for this page, and its check failed with other numbers, which depend on what lay in memory."
        )
    elif script.match is Match.OTHER_ENDING:
        ending = markdown_code(excerpt(script.ending.message.partition("\n")[0]) or "a hang")
        checked = f"The fault does not always end alike. Run for this page, the script ended with {ending}."
    if script.ending.runs > 1:
        checked += f" That took {script.ending.runs} runs, so try it several times."
    needs = "".join(f" {markdown(sentence)}" for sentence in further_needs(fault, spec))
    yield f"**Script:** [{markdown(fault.name)}.py](../scripts/{fault.name}.py). {checked}{needs}"
    commands = [*install_commands(spec, finding.seen.code), f"python {shlex.quote(fault.name)}.py"]
    yield fenced("\n".join(commands), "sh")


def _facts(finding: Finding, also_on: list[str]) -> Iterator[str]:
    fault, seen = finding.fault, finding.seen
    yield f"**Seen with:** {markdown(finding.label)} {markdown(seen.version)}, on {markdown(seen.device)}"
    recorded = {version for entry in fault.entries for version in entry.seen_in}
    if others := sorted(recorded - {seen.version, seen.version.partition("+")[0]}):
        yield f"**Other versions on record:** {markdown(', '.join(others))}"
    if also_on:
        yield f"**Also shows on:** {markdown(', '.join(also_on))}"
    yield f"**Contradicts:** {markdown(fault.contradicts)}"
    if fault.entry.source:
        yield f"**Source:** {link(_title_of(fault.entry.source), fault.entry.source)}"
    if fault.upstream:
        yield f"**Upstream:** {link(_title_of(fault.upstream), fault.upstream)}"
    yield f"**Cases of {markdown(fault.case.op)} that show it:** {reach_text(finding)}"
    if finding.reach.example:
        yield f"**A common case that shows it:** {markdown_code(finding.reach.example)}"
    yield f"**With this suite:** {markdown_code(command_of(fault.entry))}"


def defect_blocks(finding: Finding, also_on: list[str]) -> Iterator[str]:
    """`also_on` has the labels of the other backends whose runs show it."""
    fault = finding.fault
    yield f"## {markdown(fault.name)}"
    yield markdown(fault.entry.cause)
    if framework := find_backend(fault.backend).framework:
        for earlier in fault.entry.after:
            yield "First, in the same process:"
            yield fenced(call_text(framework, Case.parse(earlier)), "python")
            yield "Then:"
        yield fenced(call_text(framework, fault.case), "python")
    yield fenced(_outcome(finding))
    yield "\n".join(f"- {fact}" for fact in _facts(finding, also_on))
    yield from _script_blocks(finding)
