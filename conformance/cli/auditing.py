"""`conformance audit`."""

import json
import re
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from conformance.backends.registry import find_backend, find_backends, how_to_install, installed
from conformance.backends.starting import start_isolated
from conformance.cases.fields import SHAPE
from conformance.cases.readers import number
from conformance.cases.vocabulary import read_field
from conformance.cli.console import AsJson, Backends, StartTimeout, Timeout, finish, say, warn
from conformance.errors import InputError
from conformance.exchange.audit import telling
from conformance.exchange.audit.comparing import compare_models, problems_in
from conformance.exchange.audit.nodes import audit_nodes
from conformance.exchange.audit.running import as_run_by, takers_of, taking_own_nodes
from conformance.models.formats.base import Limits, Model
from conformance.models.formats.opening import open_model, require_safe_to_open
from conformance.models.inputs import Given, completed_from, require_known_names, settled


def _shapes(texts: list[str]) -> dict[str, tuple[int, ...]]:
    shapes = {}
    for text in texts:
        name, _, value = text.rpartition("=")
        extents = read_field(SHAPE, value.replace(",", "x")) if name else ()
        if not extents or min(extents) < 1:
            raise InputError(f"--shape {text}: write INPUT=1x3x224x224, or the name of one extent as in batch=1")
        shapes[name] = extents
    return shapes


def _values(texts: list[str]) -> dict[str, tuple[float, ...]]:
    values = {}
    for text in texts:
        name, _, listed = text.rpartition("=")
        try:
            numbers = tuple(float(number(part)) for part in re.split("[,x ]+", listed.strip("[]() ")))
        except (InputError, OverflowError):
            numbers = ()
        if not (name and numbers):
            raise InputError(f"--value {text}: write an input's name and its numbers, as in size=1,3,64,64")
        values[name] = numbers
    return values


def _read(paths: list[Path], given: Given, limits: Limits) -> list[Model]:
    """The model, and its source if there is one. Each takes from the other what it leaves open."""
    with ExitStack() as stack:
        files = [stack.enter_context(open_model(path, limits)) for path in paths]
        require_known_names([one for file in files for one in file.inputs], given)
        inputs = [settled(file.inputs, given) for file in files]
        if len(files) > 1:
            ours, theirs = inputs
            inputs = [completed_from(ours, theirs), completed_from(theirs, ours)]
        return [file.read(own) for file, own in zip(files, inputs, strict=True)]


def _as_it_runs(source: Model, limits: Limits) -> Model:
    """What a network was trained with is what its runtime computes, whatever its nodes say."""
    framework = source.file.framework
    nodes = list(source.nodes)
    runtimes = [node.auditor.runtime_for(framework) if node.auditor and node.case else None for node in nodes]
    for name in filter(installed, dict.fromkeys(filter(None, runtimes))):
        with start_isolated(taking_own_nodes(find_backend(name), framework), *limits) as runtime:
            pairs = zip(nodes, runtimes, strict=True)
            nodes = [as_run_by(runtime, node) if its_runtime == name else node for node, its_runtime in pairs]
    return source._replace(nodes=nodes)


def _default_backends(models: list[Model]) -> list[str]:
    """The runtime of each file, and a second opinion."""
    names = list(dict.fromkeys([*(model.file.framework for model in models), "torch"]))
    if len(names) == 1:
        names.append("onnxruntime")
    auditors = [node.auditor for node in models[0].nodes if node.case and node.auditor]
    names = list(dict.fromkeys([*names, *(auditor.runtime_for(name) for name in names for auditor in auditors)]))
    for name in names:
        if not installed(name):
            warn(f"Left out {name}, which is not installed: {how_to_install(name)}")
    return list(filter(installed, names))


def audit(
    model: Annotated[Path, typer.Argument(help="An .onnx, .pt2 or .tflite file, or OpenVINO's .xml.")],
    source: Annotated[
        Path | None, typer.Option(help="The model that it was converted from: report each change of meaning.")
    ] = None,
    backend: Backends = None,
    shape: Annotated[list[str] | None, typer.Option(help="INPUT=1x3x224x224, or one extent as in batch=1.")] = None,
    value: Annotated[list[str] | None, typer.Option(help="INPUT=1,3,64,64, for a size that is an input.")] = None,
    trust: Annotated[bool, typer.Option("--trust", help="Open a .pt2 file, whose loader can run code.")] = False,
    as_json: AsJson = False,
    timeout: Timeout = None,
    start_timeout: StartTimeout = None,
) -> None:
    """Run each node of a model that is one of the operators on several backends, and compare it with its source's."""
    paths = [model, source] if source else [model]
    for path in paths:
        require_safe_to_open(path, trust)
    given = Given(_shapes(shape or []), _values(value or []))
    named = find_backends(backend) if backend else []
    limits = timeout, start_timeout
    models = _read(paths, given, limits)
    audited, nodes = models[0], models[0].nodes

    specs = named or [find_backend(name) for name in _default_backends(models)]
    with ExitStack() as stack:
        needed = specs if any(node.case for node in nodes) else []
        prepared = (taking_own_nodes(spec, audited.file.framework) for spec in needed)
        backends = [stack.enter_context(start_isolated(spec, *limits)) for spec in prepared]
        compared = compare_models(_as_it_runs(models[1], limits), audited, backends) if source else None
        problems = [] if compared is None else problems_in(compared)
        audits, standing = audit_nodes(nodes, backends, bool(backend), problems)
        takers = [host.name for host in backends if any(host in takers_of(node, backends) for node in nodes)]

    warnings = [text for one in models for text in one.warnings()]
    result = telling.Audit(audits, compared, standing, [host.name for host in backends], takers, warnings)
    if as_json:
        print(json.dumps(telling.as_json(result)))
    else:
        say(*telling.as_lines(result))
    finish(not standing.green)
