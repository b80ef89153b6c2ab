"""The outputs that came back from an export, as a backend."""

import operator
from functools import cached_property
from pathlib import Path

from conformance.backends.base import BackendFailure, require
from conformance.backends.registry import require_onnx
from conformance.cases.model import Case, input_of, output_gradient_of
from conformance.exchange.answers import ERROR, RESULTS, UNSUPPORTED, answers_in, check_inputs, read_answer
from conformance.exchange.manifest import CONTROL_SUFFIX, PROBE_SUFFIX, Entry
from conformance.verdicts.choices import choice_probe
from conformance.verdicts.refusal import Recording
from reference.names import Array

_NOT_EXPORTED = "this call was not exported"
# What a legal case shares with an illegal one that it vouches for, from the closest likeness to none.
_LIKENESSES = (
    operator.attrgetter("op", "mode", "coordinates", "rounding", "dtype", "layout", "direction"),
    operator.attrgetter("op", "mode"),
    operator.attrgetter("op"),
    lambda _: None,
)


class Returned(Recording):
    def __init__(self, name: str, folder: Path, entries: list[Entry]) -> None:
        self.name, self._folder = name, folder
        self._entries = {entry.case: entry for entry in entries}
        self.without_control: set[str] = set()  # the illegal cases so far whose refusal had to be taken on trust
        if any(folder.glob("*/result.pb")):  # said now, since later it would look like the kernel's own error
            require_onnx()

    def forward(self, case: Case, x: Array) -> Array:
        if case.direction == "backward":
            require(not case.invalid and x.tobytes() == choice_probe(case).tobytes(), _NOT_EXPORTED)
            return self._probe(case, x)
        require(x.tobytes() == input_of(case).tobytes(), _NOT_EXPORTED)
        folder = self._folder_of(case)
        check_inputs(folder, {"x": x})
        return read_answer(folder, case.dtype)

    def backward(self, case: Case, x: Array, dy: Array) -> Array:
        require(dy.tobytes() == output_gradient_of(case).tobytes(), _NOT_EXPORTED)
        folder = self._folder_of(case)
        check_inputs(folder, {"x": x, "dy": dy})
        return read_answer(folder, case.dtype)

    def replay_control(self, case: Case) -> str:
        if self._entries[case.id].control:
            read_answer(self._folder_of(case, CONTROL_SUFFIX), case.dtype, "control's output")
            return ""
        self._consult_legal_cases(case)
        self.without_control.add(case.id)
        return "the export has no control call, so the nearest legal call was not checked"

    def _folder_of(self, case: Case, suffix: str = "") -> Path:
        entry = self._entries.get(case.id)
        if entry is None or entry.unsupported is not None:
            raise NotImplementedError(entry.unsupported if entry else _NOT_EXPORTED)
        return self._folder / (entry.folder + suffix)

    def _probe(self, case: Case, x: Array) -> Array:
        folder = self._folder_of(case, PROBE_SUFFIX)
        check_inputs(folder, {"x": x})
        try:
            return read_answer(folder, case.dtype, "probe")
        except NotImplementedError:  # a kernel with no forward, whose gradient is held to the exact taps
            raise
        except RuntimeError as error:  # no other row would show it
            raise BackendFailure("error", f"the probe failed: {error}") from None

    @cached_property
    def _legal_answers(self) -> list[tuple[Case, list[str]]]:
        cases = (Case.parse(entry.case) for entry in self._entries.values() if entry.unsupported is None)
        return [(case, answers_in(self._folder_of(case))) for case in cases if not case.invalid]

    def _consult_legal_cases(self, case: Case) -> None:
        """In place of a control: one of the export's legal cases that are most like this one must have run."""
        for likeness in _LIKENESSES:
            alike = [names for other, names in self._legal_answers if likeness(other) == likeness(case)]
            if not alike:
                continue
            if any(len(names) == 1 and names[0] in RESULTS for names in alike):
                return
            require(any(names != [UNSUPPORTED] for names in alike), "so are all legal calls of its kind in the export")
            raise BackendFailure("error", f"each of the export's legal calls of its kind has {ERROR} or no output")
