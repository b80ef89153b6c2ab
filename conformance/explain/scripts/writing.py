"""Which kind of script a failure gets, and the kinds that go through this project."""

import math
import textwrap
from collections.abc import Sequence
from pathlib import Path

from conformance.backends.spec import Source, Spec
from conformance.cases.model import Case
from conformance.explain.scripts.arrays import LITERAL_ELEMENTS
from conformance.explain.scripts.standalone import of_one_framework, of_two_frameworks
from conformance.verdicts.verdict import Verdict

_COMMENT_WIDTH = 108
_CHECK = """\
import os
import sys

import conformance

try:
{call}
except (ValueError, OSError) as error:
    print("The case was not run:", error, file=sys.stderr)
    sys.exit(2)
print(row)
assert row["status"] == "pass"
"""


def as_comment(text: str) -> str:
    printable = "".join(character if character.isprintable() else " " for character in text)
    lines = textwrap.wrap(printable, _COMMENT_WIDTH, break_long_words=False, break_on_hyphens=False)
    return "\n".join(f"# {line}" for line in lines)


def _argument(spec: Spec) -> str:
    """What to write after `-b`, from any folder."""
    is_path = spec.source in (Source.FILE, Source.EXPORT)
    backend = str(Path(spec.target).absolute()) if is_path else spec.name_without_environment
    if not spec.environment:
        return backend
    return f"{backend}@{spec.environment if spec.setup else spec.interpreter}"


def _enter_folder(*specs: Spec | None) -> list[str]:
    """Any word of a command may be a relative path."""
    has_command = any(spec and spec.source is Source.PROGRAM for spec in specs)
    return [f"os.chdir({str(Path.cwd())!r})  # where the command was given"] if has_command else []


def _through_check(verdict: Verdict, spec: Spec) -> str:
    strict = ", strict=True" if verdict.strict else ""
    lines = [*_enter_folder(spec), f"row = conformance.check({verdict.case.id!r}, {_argument(spec)!r}{strict})"]
    return _CHECK.format(call=textwrap.indent("\n".join(lines), "    "))


def _through_repro(verdict: Verdict, spec: Spec, against: Spec | None, replay_words: Sequence[str]) -> str:
    """For what `check` cannot do: compare two backends, read an export, or make several calls."""
    arguments = ["repro", verdict.case.id, "-b", _argument(spec), *replay_words]
    if against:
        arguments += ["--against", _argument(against)]
    if verdict.strict:
        arguments.append("--strict")
    run = 'sys.exit(subprocess.run([sys.executable, "-m", "conformance", *arguments]).returncode)'
    imports = "import os\nimport subprocess\nimport sys\n"
    return "\n".join([imports, *_enter_folder(spec, against), f"arguments = {arguments!r}", run, ""])


def stands_alone(verdict: Verdict, spec: Spec, against: Spec | None) -> bool:
    """Whether the script holds the frameworks' own calls and their inputs, and does not need this project."""
    if against is None:
        return spec.source is Source.FRAMEWORK and not verdict.case.giant
    by_elements = verdict.against is not None and not verdict.against.message
    in_one_python = spec.interpreter == against.interpreter
    both_frameworks = spec.source is Source.FRAMEWORK and against.source is Source.FRAMEWORK
    return both_frameworks and by_elements and in_one_python


def write_script(
    verdict: Verdict,
    spec: Spec,
    version: str,
    explanation: str,
    against: Spec | None = None,
    replay_words: Sequence[str] = (),
) -> str:
    """`replay_words` are the options --after and --repeat, where the failure needs them."""
    subject = f"{spec.name} {version}".strip()
    if against:
        subject += f", against {against.name}"
    # Python reads an encoding from a comment in the first two lines, so free text starts below them.
    title = f"# {verdict.case.id}\n#\n{as_comment(f'{subject}: {explanation}')}\n"
    if not replay_words and stands_alone(verdict, spec, against) and spec.framework:
        ours = spec.framework
        if spec.interpreter:
            needs = " and ".join((*ours.modules, *ours.builder_modules))
            title += as_comment(f"Run it with {spec.interpreter}. It needs {needs} there.") + "\n"
        if against and against.framework:
            return title + of_two_frameworks(verdict, ours, against.framework)
        return title + of_one_framework(verdict, ours)
    if against or replay_words or spec.source is Source.EXPORT:
        return title + _through_repro(verdict, spec, against, replay_words)
    return title + _through_check(verdict, spec)


def needs_shrinking(case: Case) -> bool:
    return max(math.prod(case.shape), math.prod(case.output_shape)) > LITERAL_ELEMENTS
