"""Diagnoses are compared, stored and grouped as data."""

import json
from dataclasses import replace

from conformance.hosts.answers import Kind, Status
from conformance.operators.registry import operators
from conformance.verdicts.changes import Change, fault_kinds, wordings
from conformance.verdicts.diagnoses import Conformity, Diagnosis, Side
from conformance.verdicts.rows import cause_of, departure_of, new_row
from tests.conftest import manual

CASE = "resize-linear-1x2x5x7-size=6x9-half_pixel-float32-NCHW-forward"
ASYMMETRIC = Change.of("other-coordinates", used="asymmetric", asked="half_pixel")


def row_with(found, /, **keys):
    row = new_row(CASE, "kernel", Status.FAIL, Kind.VALUES)
    if found:
        found.write_to(row)
    return json.loads(json.dumps(row | keys))


def factor(value):
    return Diagnosis((Change("factor").measuring(factor=value),))


def test_a_diagnosis_comes_back_whole_from_a_row():
    both = replace(ASYMMETRIC, together_with=Change("scale-ignored"))
    ours = Diagnosis((both, replace(ASYMMETRIC, only_along="W")), gradient_only=True)
    diagnosis = Diagnosis.between(Side("a", Conformity.DEPARTS, ours), Side("b", Conformity.DEPARTS, factor(2.0)))
    again = Diagnosis.from_record(row_with(diagnosis)["diagnosis_data"])
    assert (again, again.text, again.fault) == (diagnosis, diagnosis.text, "convention")


def test_rows_group_by_their_data_and_not_by_their_text():
    assert cause_of(row_with(factor(2.0))) == cause_of(row_with(factor(3.0), diagnosis="worded otherwise"))
    other = Diagnosis((Change.of("other-coordinates", used="align_corners", asked="half_pixel"),))
    rows = [row_with(found, diagnosis="one text") for found in (Diagnosis((ASYMMETRIC,)), other)]
    assert cause_of(rows[0]) != cause_of(rows[1])
    assert departure_of(rows[0]) != departure_of(rows[1])


def test_rows_with_a_text_alone_group_with_those_that_have_data():
    released = row_with(None, fault="gain", diagnosis="every result is off by a constant factor (of 0.5)")
    assert cause_of(released) == cause_of(row_with(factor(2.0))) == "every result is off by a constant factor"


def test_a_change_of_a_later_version_groups_by_its_text():
    row = row_with(factor(2.0), diagnosis="something new (in detail)")
    row["diagnosis_data"]["changes"][0]["name"] = "something-new"
    assert cause_of(row) == "something new"


def test_the_manual_lists_every_change():
    text = manual("reproducing.md")
    assert [name for name in wordings() if f"`{name}`" not in text] == []


def test_a_name_stands_for_one_change():
    own = [pair for operator in operators() for pair in operator.explainer.wordings.items()]
    assert [name for name, wording in own if wordings()[name] != wording] == []


def test_each_kind_of_fault_of_a_family_has_a_wording():
    families = [family for operator in operators() for tier in operator.explainer.tiers for family in tier]
    assert {fault for family in families for fault in family.faults} <= set(fault_kinds())
