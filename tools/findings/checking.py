"""Runs a script as a maintainer would, and holds its ending against the finding."""

import json
import os
import signal
import subprocess
import sys
from enum import Enum, auto
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from pydantic import BaseModel

from conformance.backends.spec import Spec
from conformance.hosts.answers import Kind, Status
from conformance.known.entries import begins_like
from tools.findings.catalogue import Fault, FindingsError
from tools.findings.observing import Observation, Returned

_WITNESS = Path(__file__).with_name("witness.py")
_SECONDS_TO_START = 120
_MESSAGE_SHOWN = 300  # characters


class Ending(BaseModel):
    status: str  # `fail` where the script's own check found the result wrong, and `pass` where it did not
    message: str = ""
    returned: Returned | None = None
    runs: int = 1  # that it took to end so
    started: bool  # it printed the framework's version, so its imports went well


class Match(Enum):
    SAME = auto()
    OTHER_MEMORY = auto()  # its check found the result wrong too, but what lay in memory was not the same
    OTHER_ENDING = auto()  # it ended in another of the ways that the fault's entries name


def run_script(text: str, spec: Spec) -> Ending:
    python = [spec.interpreter] if spec.interpreter else [sys.executable, "-I"]
    variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    with TemporaryDirectory() as name:
        folder = Path(name)
        script, printed = folder / "script.py", folder / "printed.txt"
        script.write_text(text, "utf-8")
        with printed.open("wb") as output:
            try:
                code = subprocess.run(
                    [*python, _WITNESS, script, folder],
                    cwd=folder,
                    env=variables,
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=subprocess.DEVNULL,
                    timeout=_SECONDS_TO_START + spec.timeout,
                    check=False,
                ).returncode
            except subprocess.TimeoutExpired:
                code = None
        return _ending(code, folder, started=printed.stat().st_size > 0)


def _ending(code: int | None, folder: Path, started: bool) -> Ending:
    """`code` is the exit status, or None after a hang."""
    noted, result = folder / "ending.json", folder / "result.npy"
    if code is None:
        return Ending(status=Status.TIMEOUT, started=started)
    if code == 0:
        return Ending(status=Status.PASS, started=started)
    if code < 0:
        return Ending(status=Status.CRASH, message=f"killed by {signal.Signals(-code).name}", started=started)
    if not noted.exists():
        return Ending(status=Status.CRASH, message=f"exited with status {code}", started=started)
    note = json.loads(noted.read_text())
    return Ending(
        status=Status.FAIL if note["by_its_check"] else Status.ERROR,
        message=note["message"],
        returned=Returned.of(np.load(result)) if result.exists() else None,
        started=started,
    )


def _is_named_by_an_entry(fault: Fault, ending: Ending) -> bool:
    """A wrong result is named only by an entry that lists it beside a crash or an exception."""
    if ending.status == Status.FAIL:
        return fault.strays_in_memory and any(Status.FAIL in entry.statuses for entry in fault.entries)
    for entry in fault.entries:
        has_its_message = any(begins_like(ending.message, pattern) for pattern in entry.messages)
        # An entry without a message would let a mistake in the script pass for the framework's exception.
        needs_no_message = not entry.messages and ending.status != Status.ERROR
        if ending.status in entry.statuses and (has_its_message or needs_no_message):
            return True
    return False


def _is_the_same(fault: Fault, seen: Observation, ending: Ending) -> bool:
    if ending.status != seen.status:
        return False
    if seen.status == Status.TIMEOUT:
        return True
    if seen.status == Status.CRASH:
        return ending.message == seen.message.partition("\n")[0]
    if seen.status == Status.ERROR:
        same_type = ending.message.partition(":")[0] == seen.message.partition(":")[0]
        return ending.message == seen.message or (same_type and _is_named_by_an_entry(fault, ending))
    if seen.values or not (seen.returned and ending.returned):
        return ending.returned == seen.returned
    # Of an illegal call, or of a wrong shape or type, the finding gives no values.
    return (ending.returned.shape, ending.returned.dtype) == (seen.returned.shape, seen.returned.dtype)


def _differs_by_memory(fault: Fault, seen: Observation, ending: Ending) -> bool:
    if not (
        fault.strays_in_memory and ending.status == seen.status == Status.FAIL and seen.returned and ending.returned
    ):
        return False
    return seen.kind == Kind.SHAPE or ending.returned.shape == seen.returned.shape


def match(fault: Fault, seen: Observation, ending: Ending) -> Match:
    """Raises unless the script failed as the finding describes."""
    if ending.started:
        if _is_the_same(fault, seen, ending):
            return Match.SAME
        if _differs_by_memory(fault, seen, ending):
            return Match.OTHER_MEMORY
        both_gave_a_result = ending.status == seen.status == Status.FAIL
        if not both_gave_a_result and _is_named_by_an_entry(fault, ending):
            return Match.OTHER_ENDING
    when = "" if ending.started else " before its framework had started"
    raise FindingsError(
        f"its script does not fail as described. The suite saw: {seen.status} {seen.message[:_MESSAGE_SHOWN]} "
        f"{seen.returned or ''}. The script ended{when} with: {ending.status} {ending.message[:_MESSAGE_SHOWN]} "
        f"{ending.returned or ''}"
    )
