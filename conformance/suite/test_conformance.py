"""One test for each batch of cases on a backend."""

from collections import Counter

import pytest

from conformance.hosts.answers import Status
from conformance.suite.batches import Batch
from conformance.suite.session import Session
from conformance.verdicts.rows import cause_of, unexpected

_UNMET_SHOWN = 5


def test_conforms(conformance_batch: Batch, conformance_session: Session) -> None:
    rows, problem = conformance_session.run(conformance_batch)
    failures = [row for row in rows if unexpected(row)]
    first_of_cause = {cause_of(row): row for row in reversed(failures)}
    lines = [
        f"{count} × {cause}\n    {conformance_session.repro_command(first_of_cause[cause])}"
        for cause, count in Counter(map(cause_of, failures)).most_common()
    ]
    lines += [
        f"required, but unsupported: {row['case']}: {row.get('message', '')}"
        for row in conformance_session.unmet(rows)[:_UNMET_SHOWN]
    ]
    if problem or lines:
        pytest.fail("\n".join(filter(None, (problem, *lines))), pytrace=False)
    if known := sorted({row["known"] for row in rows if row["known"]}):
        pytest.xfail(f"known: {', '.join(known)}")
    if all(row["status"] == Status.UNSUPPORTED for row in rows):
        pytest.skip(f"unsupported: {rows[0].get('message', '')}")
