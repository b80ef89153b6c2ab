"""Which known entries are stale: the cases that would show their fault ran, and did not fail."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from conformance.backends.spec import Spec
from conformance.known.entries import Known
from conformance.runs.folder import EntryUse, RunInfo
from conformance.verdicts.rows import FAILURES, Row


def proofs(entries: Iterable[Known], spec: Spec) -> dict[str, list[str]]:
    """By name, the cases that must pass before an entry is called stale. One that this backend cannot show is left out.

    A shipped entry selects many more cases than its fault spoils, so only its example can show that the fault is gone.
    A user's entry has no such cases: all that it selects must pass.
    """
    found: dict[str, set[str]] = defaultdict(set)
    for entry in entries:
        if entry.is_disproved_by_passes_on(spec):
            examples = [entry.case] if entry.case else entry.cases
            found[entry.name].update(examples if entry.shipped else ())
    return {name: sorted(cases) for name, cases in found.items()}


def note_use(uses: dict[str, EntryUse], name: str, proof: list[str], row: Row) -> None:
    """For a row whose case the entry selects."""
    if name not in uses:
        uses[name] = EntryUse()
    use = uses[name]
    if use.proof != proof:  # one name may stand for an entry of each backend
        use.proof = sorted({*use.proof, *proof})
    case = row["case"]
    if row["status"] not in FAILURES:
        if case in proof and case not in use.passed:
            use.passed.append(case)
    elif not proof or case in proof or row["known"] == name:
        use.needed = True


def stale_entries(infos: Sequence[RunInfo], whole: bool) -> list[str]:
    """`whole` is false where some selected cases have no row here, and might yet need an entry."""
    needed = {name for info in infos for name in info.known}
    proof_of: dict[str, set[str]] = defaultdict(set)
    passed: dict[str, set[str]] = defaultdict(set)
    for info in infos:
        # Early run folders kept only their conclusion.
        uses = {name: EntryUse() for name in info.stale} | info.uses
        for name, use in uses.items():
            proof_of[name].update(use.proof)
            passed[name].update(use.passed)
            if use.needed:
                needed.add(name)
    stale = []
    for name, proof in proof_of.items():
        shown_to_pass = proof <= passed[name] if proof else whole
        if shown_to_pass and name not in needed:
            stale.append(name)
    return sorted(stale)
