"""`conformance identify`."""

import json
from typing import Annotated

import typer

from conformance.backends.registry import find_backend
from conformance.backends.starting import start_isolated
from conformance.cases.fields import DTYPE
from conformance.cli.console import AsJson, OneBackend, StartTimeout, Timeout, finish, say, title_of, warn
from conformance.operators.resize.identifying.calls import NONE_OF_THESE, IdentifiedCall
from conformance.operators.resize.identifying.calls import identify as identify_calls


def identify(
    backend: OneBackend,
    dtype: Annotated[
        str | None, typer.Option(help="The type of the probes. Default: float32, or another that the call takes.")
    ] = None,
    as_json: AsJson = False,
    timeout: Timeout = None,
    start_timeout: StartTimeout = None,
) -> None:
    """Probe a backend, and print what it really computes for each call that it accepts."""
    only_dtype = DTYPE.read(dtype) if dtype else None
    with start_isolated(find_backend(backend), timeout, start_timeout) as subject:
        calls = list(identify_calls(subject, only_dtype))
    if as_json:
        about = {"version": subject.version, "emulated": subject.emulated, "device_kind": subject.device_kind}
        print(json.dumps({"backend": subject.name, **about, "calls": calls}))
    else:
        say(title_of(subject), *(line for call in calls for line in _described(call)))
    if not calls:
        warn("It accepted none of the calls that were tried.")
    elif not dtype and any(call["dtype"] == "float32" and not call["computes"] for call in calls):
        warn("A device that computes float32 in fewer bits may fit nothing in that type. Try --dtype float16.")
    finish(not calls)


def _described(call: IdentifiedCall) -> list[str]:
    candidates = call["computes"]
    first, *others = [candidate["text"] for candidate in candidates] or [f"{NONE_OF_THESE}, in {call['dtype']}"]
    lines = ["", f"Asked for: {call['call']}", f"  computes: {first}"]
    if others:
        lines.append(f"  cannot be told from: {'; '.join(others)}")
    if call["precision"]:
        lines.append(f"  precision: {call['precision']}")
    rules = [f"extent 1: {call['extent_1']}", f"a fractional scale: {call['scale']}"]
    if candidates and candidates[0]["edge"]:
        rules.insert(0, f"edge: {candidates[0]['edge']}")
    return [*lines, f"  {'; '.join(rules)}", f"  size: {', or '.join(call['size'])}"]
