"""`conformance export`, `conformance judge` and `conformance audit`."""

import json
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated, Any

import typer

from conformance.backends.registry import (
    DEFAULT_TIMEOUT,
    FRAMEWORKS,
    Spec,
    find_backends,
    installed,
    require_onnx,
)
from conformance.cases.fields import read_field, word
from conformance.cases.model import Case
from conformance.cases.suites import select_cases
from conformance.cli.console import (
    AsJson,
    Backends,
    KnownFiles,
    RunFolder,
    Select,
    Sources,
    Strict,
    Timeout,
    finish,
    progress,
    say,
)
from conformance.errors import InputError
from conformance.exchange.audit import audit_case, hazards
from conformance.exchange.export import export as write_export
from conformance.exchange.returned import Returned, read_manifest
from conformance.explain.examiner import Examiner
from conformance.known.reading import load_known
from conformance.reports.closing import close_run
from conformance.runs.isolated import Isolated
from conformance.runs.job import About, Job
from conformance.runs.plan import make_plan
from conformance.runs.recorder import Recorder, new_folder
from conformance.runs.supervisor import Started
from conformance.verdicts.rows import FAILURES


def export(
    out: Annotated[Path, typer.Option(help="A new or empty folder.")],
    sources: Sources = None,
    select: Select = None,
    form: Annotated[str, typer.Option("--format", help="npy, or onnx for ONNX backend-test folders.")] = "npy",
) -> None:
    """Write cases as folders, for a board or a compiler that cannot be called."""
    form = word("format", ("npy", "onnx"))(form)
    written, left_out = write_export(select_cases(sources or [], " ".join(select or [])), out, form)
    say(f"Cases written to {out}: {written:,}." + f" ONNX cannot express {left_out:,} more." * bool(left_out))
    say(f"Put each output beside its inputs as result.npy or result.pb, then run: conformance judge {out}")


def judge(
    folder: Annotated[Path, typer.Argument(help="An export, with the outputs that came back.")],
    name: Annotated[str | None, typer.Option(help="The backend's name in the results. Default: the folder's.")] = None,
    version: Annotated[str, typer.Option(help="Its version.")] = "",
    device: Annotated[str, typer.Option(help="Its device.")] = "",
    out: RunFolder = None,
    strict: Strict = False,
    known: KnownFiles = None,
) -> None:
    """Turn the outputs that came back from an export into an ordinary run."""
    entries = read_manifest(folder)
    cases = {Case.parse(entry.case): entry.group for entry in entries}
    spec = Spec(name or folder.resolve().name, "returned", str(folder))
    backend = Returned(spec.name, folder, entries)
    backend.version = version
    job = Job(spec, strict=strict, known=tuple(load_known(known or [], shipped=spec.name in FRAMEWORKS)))
    examine = Examiner(job, backend, None)
    with (
        Recorder(out or new_folder(), [job], make_plan(cases.items(), [spec]), None) as recorder,
        progress(len(cases)) as advance,
    ):
        recorder.record([Started(spec.name, About(version, device, False))])
        for case, group in cases.items():
            advance(recorder.record([examine(case, group)]))
        run = recorder.finish()
    lines, failed = close_run(run, named=True)
    say(*lines)
    finish(failed)


def _shapes(texts: list[str]) -> dict[str, tuple[int, ...]]:
    shapes = {}
    for text in texts:
        name, _, value = text.rpartition("=")
        if not name or min(extents := read_field("shape", value.replace(",", "x")), default=0) < 1:
            raise InputError(f"--shape {text}: write INPUT=1x3x224x224, or the name of one extent as in batch=1")
        shapes[name] = extents
    return shapes


def audit(
    model: Annotated[Path, typer.Argument(help="An ONNX model.")],
    backend: Backends = None,
    shape: Annotated[list[str] | None, typer.Option(help="INPUT=1x3x224x224, or one extent as in batch=1.")] = None,
    as_json: AsJson = False,
    timeout: Timeout = DEFAULT_TIMEOUT,
) -> None:
    """Run each Resize, Upsample and Reshape node of a model, and warn where backends will disagree."""
    require_onnx()
    from conformance.exchange.model import read_nodes  # which imports onnx

    nodes = read_nodes(model, _shapes(shape or []))
    specs = find_backends(backend or [name for name in ("onnxruntime", "torch") if installed(name)])
    with ExitStack() as stack:
        backends = [stack.enter_context(Isolated(spec, timeout)) for spec in specs if any(node.case for node in nodes)]
        audited = {case: audit_case(case, backends) for case in dict.fromkeys(node.case for node in nodes if node.case)}

    records: list[dict[str, Any]] = []
    for node in nodes:
        verdicts, disagreements = audited[node.case] if node.case else ({}, [])
        records.append(
            {
                "node": node.name,
                "op": node.op,
                "case": node.case and node.case.id,
                "unresolved": node.problem or None,
                "verdicts": verdicts,
                "disagreements": disagreements,
                "warnings": list(hazards(node.case)) if node.case else [],
            }
        )
    troubled = [
        r
        for r in records
        if r["unresolved"] or r["disagreements"] or any(v.startswith(FAILURES) for v in r["verdicts"].values())
    ]
    if as_json:
        print(json.dumps({"nodes": records}))
    else:
        for record in records:
            say(f"{record['op']} {record['node']!r}: {record['case'] or 'cannot be resolved: ' + record['unresolved']}")
            say(*(f"  {name}: {verdict}" for name, verdict in record["verdicts"].items()))
            say(*(f"  warning: {text}" for text in (*record["disagreements"], *record["warnings"])))
        say(f"Nodes audited: {len(records)}. With a failure, a disagreement or no resolution: {len(troubled)}.")
    finish(troubled)
