"""`conformance identify`."""

import json

from conformance.backends.registry import find_backend
from conformance.backends.starting import start_isolated
from conformance.cli.console import AsJson, OneBackend, StartTimeout, Timeout, finish, say, title_of, warn
from conformance.hosts.base import DEFAULT_TIMEOUT
from conformance.operators.resize.identifying.calls import NONE_OF_THESE, IdentifiedCall
from conformance.operators.resize.identifying.calls import identify as identify_calls


def identify(
    backend: OneBackend,
    as_json: AsJson = False,
    timeout: Timeout = DEFAULT_TIMEOUT,
    start_timeout: StartTimeout = None,
) -> None:
    """Probe a backend, and print what it really computes for each call that it accepts."""
    with start_isolated(find_backend(backend), timeout, start_timeout) as subject:
        calls = list(identify_calls(subject))
    if as_json:
        about = {"version": subject.version, "emulated": subject.emulated, "device_kind": subject.device_kind}
        print(json.dumps({"backend": subject.name, **about, "calls": calls}))
    else:
        say(title_of(subject), *(line for call in calls for line in _described(call)))
    if not calls:
        warn("It accepted none of the calls that were tried.")
    finish(not calls)


def _described(call: IdentifiedCall) -> list[str]:
    candidates = call["computes"]
    first, *others = [candidate["text"] for candidate in candidates] or [NONE_OF_THESE]
    lines = ["", f"Asked for: {call['call']}", f"  computes: {first}"]
    if others:
        lines.append(f"  cannot be told from: {'; '.join(others)}")
    if call["precision"]:
        lines.append(f"  precision: {call['precision']}")
    rules = [f"extent 1: {call['extent_1']}", f"a fractional scale: {call['scale']}"]
    if candidates and candidates[0]["edge"]:
        rules.insert(0, f"edge: {candidates[0]['edge']}")
    return [*lines, f"  {'; '.join(rules)}", f"  size: {', or '.join(call['size'])}"]
