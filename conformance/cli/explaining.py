"""`conformance repro` and `conformance identify`."""

import json
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated, Any

import typer

from conformance.backends.base import Backend
from conformance.backends.registry import DEFAULT_TIMEOUT, Spec, find_backend
from conformance.cases.model import Case
from conformance.cli.console import (
    Against,
    AsJson,
    KnownFiles,
    OneBackend,
    Strict,
    Timeout,
    finish,
    say,
    warn,
    write_file,
)
from conformance.exchange.export import MANIFEST
from conformance.exchange.returned import Returned, read_manifest
from conformance.explain import account
from conformance.explain.diagnosis import diagnose, shows
from conformance.explain.evidence import Evidence
from conformance.explain.identify import NONE_OF_THESE
from conformance.explain.identify import identify as identify_calls
from conformance.explain.script import needs_shrinking, write_script
from conformance.explain.shrink import shrink as shrink_case
from conformance.known.entries import entries_for
from conformance.known.reading import load_known
from conformance.known.settling import settle
from conformance.runs.isolated import Isolated
from conformance.verdicts.judge import judge
from conformance.verdicts.rows import FAILURES


def _open(name: str, timeout: float, stack: ExitStack) -> tuple[Spec, Backend]:
    if (Path(name) / MANIFEST).is_file() if len(name) < 255 else False:  # the outputs that came back from an export
        spec = Spec(Path(name).resolve().name, "returned", name)
        return spec, Returned(spec.name, Path(name), read_manifest(Path(name)))
    spec = find_backend(name)
    return spec, stack.enter_context(Isolated(spec, timeout))


def _title(backend: Backend) -> str:
    label = f"{backend.name} (emulated)" if backend.emulated else backend.name
    return ", ".join(filter(None, (f"{label} {backend.version}".strip(), backend.device)))


def repro(
    case_id: Annotated[str, typer.Argument(help="An id, as a log or a report gives it.")],
    backend: OneBackend,
    shrink: Annotated[bool, typer.Option("--shrink", help="Find a small case that fails in the same way.")] = False,
    script: Annotated[
        Path | None, typer.Option(metavar="FILE.py", help="Write a standalone script that shows the failure.")
    ] = None,
    as_json: AsJson = False,
    against: Against = None,
    strict: Strict = False,
    known: KnownFiles = None,
    timeout: Timeout = DEFAULT_TIMEOUT,
) -> None:
    """Run one case, and explain its failure."""
    case = Case.parse(case_id)
    entries = load_known(known or [], shipped=against is None)
    with ExitStack() as stack:
        spec, subject = _open(backend, timeout, stack)
        other = _open(against, timeout, stack)[1] if against else None
        verdict = judge(case, subject, strict, other)
        row, diagnosis = verdict.row, diagnose(verdict, subject)
        entries = entries_for(entries, spec, subject.version)
        settle(entries, verdict, lambda fault: shows(verdict, subject, fault) is not None)
        failed = row["status"] in FAILURES

        lines = [f"Case:    {case.id}", f"Backend: {_title(subject)}"]
        lines.append(
            f"Status:  {row['status']}" + "".join(f" ({word})" for word in (row["grade"], row["kind"]) if word)
        )
        lines += [row["message"]] if "message" in row else []
        lines += [f"Known:   {entry.name}: {entry.cause}" for entry in entries if entry.name == row["known"]][:1]
        if row["status"] == "pass" and row.get("share"):
            lines.append(f"The largest error is {row['abs']:.3g}, and it uses {row['share']:.0%} of the bound.")
        evidence = Evidence(verdict, subject) if failed and verdict.trial and not as_json else None
        if evidence:
            lines += ["", *account.worst_element(evidence), "", *account.error_map(evidence)]
        if row["status"] == "fail" and not case.invalid:
            lines += [
                "",
                f"Diagnosis: {diagnosis.text if diagnosis else 'none; no change that was tried explains this output'}",
            ]
        if evidence and (diagnosis is None or diagnosis.fault in ("location", "transpose")):
            lines += account.real_weights(evidence)
        if not as_json:
            say(*lines)

        small = verdict
        if failed and (shrink or (script and spec.framework and needs_shrinking(case))):
            small = shrink_case(verdict, diagnosis, subject, other)
    result: dict[str, Any] = {**row, "diagnosis": diagnosis.text if diagnosis else None}
    result["fault"] = diagnosis.fault if diagnosis else None
    if shrink:
        result["shrunk"] = small.case.id
    if as_json:
        print(json.dumps(result))
    elif shrink and failed:
        say(f"Shrunk:  {small.case.id}")
    if script and not failed:
        warn("No script was written, since the case does not fail.")
    elif script:
        explanation = result["diagnosis"] or row.get("message", "").partition("\n")[0] or "the values are wrong"
        write_file(script, write_script(small, spec, subject.version, explanation), keep=[Path(spec.target)])
        warn(f"Script:  {script}")
    finish(row["status"] != "pass")


def identify(backend: OneBackend, as_json: AsJson = False, timeout: Timeout = DEFAULT_TIMEOUT) -> None:
    """Probe a backend, and print what it really computes for each call that it accepts."""
    with Isolated(find_backend(backend), timeout) as subject:
        calls = list(identify_calls(subject))
    if as_json:
        print(
            json.dumps(
                {
                    "backend": subject.name,
                    "version": subject.version,
                    "emulated": subject.emulated,
                    "calls": calls,
                }
            )
        )
    else:
        say(_title(subject), *(line for call in calls for line in _described(call)))
    if not calls:
        warn("It accepted none of the calls that were tried.")
    finish(not calls)


def _described(call: dict[str, Any]) -> list[str]:
    first, *others = [candidate["text"] for candidate in call["computes"]] or [NONE_OF_THESE]
    edge = call["computes"][0]["edge"] if call["computes"] else None
    lines = ["", f"Asked for: {call['call']}", f"  computes: {first}"]
    lines += [f"  cannot be told from: {'; '.join(others)}"] * bool(others)
    lines += [f"  precision: {call['precision']}"] * bool(call["precision"])
    rules = [f"edge: {edge}"] * bool(edge) + [
        f"extent 1: {call['extent_1']}",
        f"a fractional scale: {call['scale']}",
    ]
    return [*lines, f"  {'; '.join(rules)}", f"  size: {', or '.join(call['size'])}"]
