"""The host whose calls were made elsewhere, from an export, and whose outputs have come back."""

from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path

from conformance.cases.model import Case, inputs_of
from conformance.extras import require_onnx
from conformance.hosts.answers import BackendFailure, ControlNotRecorded, Status, require
from conformance.hosts.base import Call, Host, Purpose
from conformance.hosts.export_answers import ERROR, RESULTS, UNSUPPORTED, answers_in, check_inputs, read_answer
from conformance.hosts.far.calling import Output
from conformance.hosts.manifest import FOLDER_SUFFIXES, Entry
from reference.names import Array

_NOT_EXPORTED = "this call was not exported"


def _words_in_id(case: Case) -> list[object]:
    return [getattr(case, field.name) for field in case.operator.fields if field.words]


# What a legal case shares with an illegal one that it vouches for, from the closest likeness to none.
_LIKENESSES: Sequence[Callable[[Case], object]] = (
    _words_in_id,
    lambda case: (case.op, case.variety),
    lambda case: case.op,
    lambda _: None,
)


class Export(Host):
    def __init__(self, name: str, folder: Path, entries: list[Entry]) -> None:
        self.name, self._folder = name, folder
        self._entries = {entry.case: entry for entry in entries}
        self.without_control: set[str] = set()  # the illegal cases so far whose refusal had to be taken on trust
        if any(folder.glob("*/result.pb")):  # said now, since later it would look like the kernel's own error
            require_onnx()

    def perform(self, call: Call) -> Output:
        if call.controls:
            return Output(self._control(call.controls, call.case))
        if call.is_probe:
            return Output(self._probe(call))
        require(_has_own_inputs(call), _NOT_EXPORTED)
        folder = self._folder_of(call.case)
        check_inputs(folder, call.inputs)
        return Output(read_answer(folder, call.case.dtype))

    def _folder_of(self, case: Case, purpose: Purpose = Purpose.ORDINARY) -> Path:
        entry = self._entries.get(case.id)
        if entry is None or entry.unsupported is not None:
            raise NotImplementedError(entry.unsupported if entry else _NOT_EXPORTED)
        return self._folder / (entry.folder + FOLDER_SUFFIXES[purpose])

    def _probe(self, call: Call) -> Array:
        folder = self._folder_of(call.case, Purpose.PROBE)
        check_inputs(folder, call.inputs)
        try:
            return read_answer(folder, call.case.dtype, "probe")
        except NotImplementedError:  # a kernel with no forward, whose gradient is held to the reference's choices
            raise
        except RuntimeError as error:  # no other row would show it
            raise BackendFailure(Status.ERROR, f"the probe failed: {error}") from None

    def _control(self, illegal: Case, control: Case) -> Array:
        if self._entries[illegal.id].control:
            return read_answer(self._folder_of(illegal, Purpose.CONTROL), control.dtype, "control's output")
        self._consult_legal_cases(illegal)
        self.without_control.add(illegal.id)
        raise ControlNotRecorded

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
            message = f"each of the export's legal calls of its kind has {ERROR} or no output"
            raise BackendFailure(Status.ERROR, message)


def _has_own_inputs(call: Call) -> bool:
    own = inputs_of(call.case)
    return own.keys() == call.inputs.keys() and all(own[name].tobytes() == call.inputs[name].tobytes() for name in own)
