"""A diagnosis as data: the changes that explain an output and, under `--against`, how each side stands."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import TYPE_CHECKING, NotRequired, Self, TypedDict

from conformance.verdicts.changes import DIFFERENCE, TIE, Change, ChangeRecord

if TYPE_CHECKING:
    from conformance.verdicts.rows import Row


class Conformity(StrEnum):
    """One side of a comparison, judged against the reference."""

    CONFORMS = "conforms"
    TIE = "tie"  # it conforms, and at a tie it does not make the reference's choice
    DEPARTS = "departs"
    UNKNOWN = "unknown"  # judging it takes a further call, which could not be made


_CONFORMITY_TEXTS = {
    Conformity.CONFORMS: "conforms to the reference",
    Conformity.TIE: "conforms to the reference, taking the other side of a tie",
    Conformity.DEPARTS: "departs from the reference",
    Conformity.UNKNOWN: "was not judged against the reference",
}


class DiagnosisRecord(TypedDict):
    """A diagnosis as JSON."""

    changes: list[ChangeRecord]
    gradient_only: bool
    unconfirmed: bool
    sides: NotRequired[list["SideRecord"]]


class SideRecord(TypedDict):
    backend: str
    standing: str
    diagnosis: DiagnosisRecord | None


@dataclass(frozen=True)
class Side:
    backend: str
    standing: Conformity
    diagnosis: "Diagnosis | None" = None  # how it departs

    @property
    def conforms(self) -> bool:
        return self.standing in (Conformity.CONFORMS, Conformity.TIE)

    def described(self, in_detail: bool) -> str:
        text = f"{self.backend} {_CONFORMITY_TEXTS[self.standing]}"
        if self.diagnosis is None:
            return text
        return f"{text}: {self.diagnosis.text if in_detail else self.diagnosis.title}"

    def record(self) -> SideRecord:
        how = self.diagnosis.record() if self.diagnosis else None
        return SideRecord(backend=self.backend, standing=self.standing.value, diagnosis=how)

    @classmethod
    def from_record(cls, record: SideRecord) -> Self:
        how = Diagnosis.from_record(record["diagnosis"]) if record["diagnosis"] else None
        return cls(record["backend"], Conformity(record["standing"]), how)


@dataclass(frozen=True)
class Diagnosis:
    """Failures with equal diagnoses have the same cause."""

    changes: tuple[Change, ...]  # each explains the backend's output, and the outputs cannot tell them apart
    gradient_only: bool = field(default=False, compare=False)
    unconfirmed: bool = field(default=False, compare=False)  # the backend could not be called again
    sides: tuple[Side, ...] = ()  # under `--against`: the backend, then the one that it is compared with

    @staticmethod
    def between(ours: Side, theirs: Side) -> "Diagnosis":
        return replace(ours.diagnosis or Diagnosis(()), sides=(ours, theirs))

    @property
    def fault(self) -> str:
        if self.changes:
            return self.changes[0].fault
        tied = any(side.standing is Conformity.TIE for side in self.sides)
        return TIE if tied and all(side.conforms for side in self.sides) else DIFFERENCE

    @property
    def title(self) -> str:
        """The text without the details of one case, and so the same for equal diagnoses."""
        if self.sides:
            return self._of_sides(in_detail=False)
        return ", or ".join(change.title for change in self.changes)

    @property
    def text(self) -> str:
        if self.sides:
            return self._of_sides(in_detail=True)
        text = self.changes[0].text
        if len(self.changes) > 1:
            text = f"{self.title} (these outputs cannot tell them apart)"
        if self.gradient_only:
            text += " (in the gradient only, which is thus not the forward's transpose)"
        if self.unconfirmed:
            text += " (it fits this output, and no further call could be made to confirm it)"
        return text

    def _of_sides(self, in_detail: bool) -> str:
        if self.fault == TIE:
            tied = [side.backend for side in self.sides if side.standing is Conformity.TIE]
            who = f"{tied[0]} takes the other side" if len(tied) == 1 else "each takes the other side somewhere"
            return f"both conform to the reference, and they choose differently at a tie: {who}"
        if all(side.conforms for side in self.sides):
            return "both conform to the reference, and they differ within what it allows"
        return "; ".join(side.described(in_detail) for side in self.sides)

    def record(self) -> DiagnosisRecord:
        changes = [change.record() for change in self.changes]
        record = DiagnosisRecord(changes=changes, gradient_only=self.gradient_only, unconfirmed=self.unconfirmed)
        if self.sides:
            record["sides"] = [side.record() for side in self.sides]
        return record

    @classmethod
    def from_record(cls, record: DiagnosisRecord) -> Self:
        changes = tuple(map(Change.from_record, record["changes"]))
        sides = tuple(map(Side.from_record, record.get("sides", ())))
        return cls(changes, record["gradient_only"], record["unconfirmed"], sides)

    def write_to(self, row: "Row") -> None:
        row["fault"] = self.fault
        row["diagnosis"] = self.text
        row["diagnosis_data"] = self.record()
