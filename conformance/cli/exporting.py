"""`conformance export` and `conformance judge`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from conformance.backends.registry import folder_argument, name_backend
from conformance.backends.spec import Source, Spec
from conformance.cases.model import Case
from conformance.cases.readers import word
from conformance.cases.suites import select_cases
from conformance.cli.console import (
    KnownFiles,
    Require,
    RunFolder,
    Select,
    Sources,
    Strict,
    finish,
    progress,
    say,
    warn,
)
from conformance.errors import InputError
from conformance.exchange.export import export as write_export
from conformance.explain.examiner import Examiner
from conformance.hosts.device_kinds import DeviceKind
from conformance.hosts.export import Export
from conformance.hosts.manifest import read_manifest, unlisted_folders
from conformance.known.doubts import warn_of_doubts
from conformance.known.entries import Known
from conformance.known.reading import load_known
from conformance.operators.registry import operators
from conformance.reports.closing import close_run
from conformance.runs.events import Started
from conformance.runs.job import About, Job
from conformance.runs.plan import make_plan
from conformance.runs.recorder import Recorder
from conformance.runs.writing import new_folder


def _features(texts: list[str]) -> set[str]:
    known = sorted(feature for operator in operators() for feature in operator.features)
    names = [name.strip() for text in texts for name in text.split(",") if name.strip()]
    return set(map(word("feature", known), names))


def export(
    out: Annotated[Path, typer.Option(help="A new or empty folder.")],
    sources: Sources = None,
    select: Select = None,
    form: Annotated[str, typer.Option("--format", help="npy, or onnx for ONNX backend-test folders.")] = "npy",
    features: Annotated[
        list[str] | None, typer.Option(help="Kinds of case that the kernel asks for beyond the usual, as in a,b.")
    ] = None,
) -> None:
    """Write cases as folders, for a board or a compiler that cannot be called."""
    form = word("format", ("npy", "onnx"))(form)
    declared = _features(features or [])
    cases = list(select_cases(sources or [], " ".join(select or [])))
    written = sum(entry.unsupported is None for entry in write_export(cases, out, form, declared))
    missing_features = [case.operator.features_needed(case) - declared for case, _ in cases]
    undeclared = [missing for missing in missing_features if missing]
    inexpressible = len(cases) - written - len(undeclared)

    remarks = [f"Cases written to {out}: {written:,}."]
    if inexpressible:
        remarks.append(f"ONNX cannot express {inexpressible:,} more.")
    if undeclared:
        needed = sorted(set().union(*undeclared))
        remarks.append(f"Another {len(undeclared):,} need --features {','.join(needed)}.")
    say(" ".join(remarks))
    say(f"Put each output beside its inputs as result.npy or result.pb, then run: conformance judge {out}")


def _shipped_entries_of(name: str) -> list[Known]:
    """Those of the framework that `-b NAME` would mean, listed under that very spelling."""
    try:
        claimed = name_backend(name)
    except InputError:  # a name of the user's own
        return []
    if claimed.source is not Source.FRAMEWORK:
        return []
    # The rows of an export have no origin. So on a route none is asked for, and the route's own entries come first.
    entries = sorted(load_known(), key=lambda entry: entry.is_inherited_by(claimed))
    return [replace(entry, backends=(name,), origins=()) for entry in entries if entry.applies_to(claimed)]


def judge(
    folder: Annotated[Path, typer.Argument(help="An export, with the outputs that came back.")],
    name: Annotated[str | None, typer.Option(help="The backend's name in the results. Default: the folder's.")] = None,
    version: Annotated[str, typer.Option(help="Its version.")] = "",
    device: Annotated[str, typer.Option(help="Its device.")] = "",
    out: RunFolder = None,
    strict: Strict = False,
    known: KnownFiles = None,
    require: Require = None,
) -> None:
    """Turn the outputs that came back from an export into an ordinary run."""
    entries = read_manifest(folder)
    if unlisted := unlisted_folders(folder, entries):
        warn(f"warning: {len(unlisted):,} folders are not in the manifest and not judged, such as {unlisted[0]}")
    cases = {Case.parse(entry.case): entry.group for entry in entries}
    spec = Spec(name or folder.resolve().name, Source.EXPORT, folder_argument(folder))
    backend = Export(spec.name, folder, entries)
    backend.version = version
    # A folder's own name is no claim to be that framework.
    shipped = _shipped_entries_of(name) if name else []
    job = Job(spec, strict=strict, known=(*load_known(known or [], shipped=False), *shipped))
    plan = make_plan(cases.items(), [spec], require=require or [])
    warn_of_doubts((entry for entry in job.known if entry.applies_to(spec)), groups=set(cases.values()))
    examine = Examiner(job, backend, None)
    with (
        Recorder(out or new_folder(), [job], plan, None) as recorder,
        progress(len(cases)) as advance,
    ):
        recorder.record([Started(spec.name, About(version, device, DeviceKind.NOT_STATED))])
        for case, group in cases.items():
            advance(len(recorder.record([examine(case, group)])))
        run = recorder.finish()
    lines, failed = close_run(run, named=True)
    say(*lines)
    if backend.without_control:
        say(
            f"Not checked: whether the kernel runs the legal call nearest to each of {len(backend.without_control):,} "
            "refused ones. This export has no control calls; export the cases again to get them."
        )
    finish(failed)
