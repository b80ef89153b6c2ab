"""Each defect is run twice: its case by the suite, and its script without the suite."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from conformance.backends.registry import find_backend
from conformance.backends.starting import start_isolated
from conformance.hosts.answers import CannotStart
from conformance.hosts.base import Host
from tools.findings.catalogue import Fault, FindingsError
from tools.findings.checking import Ending, Match, match, run_script
from tools.findings.keeping import Kept, digest_of_modules, digest_of_suite, installation_of
from tools.findings.observing import Observation, observe
from tools.findings.scripts import script_of

Result = TypeVar("Result")
_AT_ONCE = 2
_TRIES_IF_ERRATIC = 5


class Script(NamedTuple):
    text: str
    ending: Ending
    match: Match


class Reproduced(NamedTuple):
    fault: Fault
    seen: Observation
    script: Script | None  # None for one of our emulators, or where this machine lacks the hardware


def _in_a_few_tries(fault: Fault, attempt: Callable[[int], Result]) -> Result:
    """`attempt` is given the number of the try. Only an erratic fault gets more than one."""
    tries = _TRIES_IF_ERRATIC if fault.may_be_erratic else 1
    for number in range(1, tries):
        with suppress(FindingsError):
            return attempt(number)
    return attempt(tries)


class _Bench:
    """Reproduces the faults of one backend, which it starts only for a case whose result was not kept."""

    def __init__(self, backend: str, folder: Path, running: ExitStack) -> None:
        self._spec, self._folder, self._running = find_backend(backend), folder, running
        self._host: Host | None = None

    def _observe(self, fault: Fault) -> Observation:
        # These leave something behind in their process, which no other case may find.
        if fault.entry.after or fault.case.invalid or fault.strays_in_memory:
            with start_isolated(self._spec) as fresh:
                return observe(fault, self._spec, fresh)
        self._host = self._host or self._running.enter_context(start_isolated(self._spec))
        return observe(fault, self._spec, self._host)

    def _observation(self, fault: Fault) -> Observation:
        code = digest_of_suite(), digest_of_modules("observing")
        kept = Kept(self._folder, *code, installation_of(self._spec), *fault.conditions)
        seen = kept.read(Observation) or _in_a_few_tries(fault, lambda _: self._observe(fault))
        kept.write(seen)
        return seen

    def _script(self, fault: Fault, seen: Observation) -> Script:
        text = script_of(fault, self._spec, seen)
        kept = Kept(self._folder, text, digest_of_modules("checking", "witness"), installation_of(self._spec))
        if ending := kept.read(Ending):
            with suppress(FindingsError):  # the suite now sees something else, so the script is run again
                return Script(text, ending, match(fault, seen, ending))

        def run_and_match(runs: int) -> Script:
            ending = run_script(text, self._spec).model_copy(update={"runs": runs})
            return Script(text, ending, match(fault, seen, ending))

        script = _in_a_few_tries(fault, run_and_match)
        kept.write(script.ending)
        return script

    def reproduce(self, fault: Fault) -> Reproduced:
        seen = self._observation(fault)
        return Reproduced(fault, seen, self._script(fault, seen) if seen.code else None)


def _on_one_backend(faults: Sequence[Fault], folder: Path) -> list[Reproduced | str]:
    """A problem takes the place of its fault."""
    results: list[Reproduced | str] = []
    with ExitStack() as running:
        bench = _Bench(faults[0].backend, folder, running)
        for fault in faults:
            try:
                results.append(bench.reproduce(fault))
            except (FindingsError, CannotStart) as error:
                results.append(f"{fault.name}: {error}")
    print(f"Reproduced the defects of {faults[0].backend}", flush=True)
    return results


def reproduce(faults: Sequence[Fault], folder: Path) -> list[Reproduced]:
    """Tries all before it raises. What went well is kept in the folder, so a second try runs only the rest."""
    by_backend: dict[str, list[Fault]] = {}
    for fault in faults:
        by_backend.setdefault(fault.backend, []).append(fault)
    longest_first = sorted(by_backend.values(), key=len, reverse=True)
    with ThreadPoolExecutor(_AT_ONCE) as pool:
        results = [one for group in pool.map(lambda its: _on_one_backend(its, folder), longest_first) for one in group]
    if problems := [result for result in results if isinstance(result, str)]:
        raise FindingsError("\n".join(problems))
    return [result for result in results if isinstance(result, Reproduced)]
