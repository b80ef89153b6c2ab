"""A cause shows one case throughout."""

import shlex
from urllib.parse import urlencode

import numpy as np

from conformance import Case
from conformance.cases.model import input_of
from tests.conftest import ROOT
from tests.page.runs import HOSTILE_NAME, UPSTREAM, publish


def open_cause(reader, published, cause):
    backend = published.report["backends"][cause["backend"]]
    return reader.visit(published, urlencode({"cause": cause["title"], "backend": backend["name"]}))


def values_in(reader, plane):
    cells = reader.page.locator(f"[data-plane={plane}] td")
    labels = cells.evaluate_all("(cells) => cells.map((cell) => cell.title)")
    return [float(label.partition(": ")[2].partition(",")[0]) for label in labels]


def test_the_words_the_command_and_the_picture_are_of_one_case(reader, mixed):
    for cause in mixed.report["causes"]:
        open_cause(reader, mixed, cause)
        assert reader.text("dialog .case") == cause["case"]
        assert [shlex.split(command)[2] for command in reader.texts("dialog .command code")] == [cause["case"]]
        assert reader.dialog.locator("figure").count() == (4 if cause["picture"] else 0)
        assert reader.dialog.locator(".other-case").count() == 0


def test_a_picture_shows_the_input_the_values_a_scale_and_the_worst_element(reader, mixed):
    (cause,) = [cause for cause in mixed.report["causes"] if cause["title"] == "spike"]
    open_cause(reader, mixed, cause)
    assert "Its manual promises a copy." in reader.dialog.inner_text()
    assert reader.dialog.get_by_role("link", name=UPSTREAM).get_attribute("href") == UPSTREAM
    x = input_of(Case.parse(cause["case"]))
    np.testing.assert_allclose(values_in(reader, "Input"), x.ravel(), rtol=1e-6)
    assert "all of x, shape 1×2×5×7" in reader.text("[data-plane=Input] figcaption")
    assert "y[0, 1, 1, 1]" in reader.text(".worst-element")
    assert reader.texts("[data-plane=Error] .worst") == ["3"]
    assert reader.text("[data-plane=Error] .scale").split() == ["0", "3"]

    reader.page.focus("[data-plane=Seen] .worst")
    assert reader.press("ArrowRight").text(".readout").startswith("Seen at [0, 1, 1, 2]: ")


def test_a_large_picture_says_which_part_it_shows(reader, mixed):
    reader.visit(mixed).click(reader.cell("linear, half_pixel", HOSTILE_NAME))
    reader.click(reader.dialog.locator(".causes a").first)
    assert " of shape 1×2×40×40" in reader.text("[data-plane=Seen] figcaption")
    worst = reader.page.locator("[data-plane=Seen] .worst")
    assert "not finite" in worst.get_attribute("title")
    width = worst.bounding_box()["width"]
    reader.click(reader.dialog.get_by_label("Show the numbers"))
    assert worst.bounding_box()["width"] > width
    assert "linear, half_pixel" in reader.click("#details-tools a").text("#details-title")


def test_the_copied_command_shows_the_failure(reader, mixed, cli):
    (cause,) = [cause for cause in mixed.report["causes"] if cause["title"] == "mlu-gradient-not-half-pixel"]
    open_cause(reader, mixed, cause).click("dialog .command button")
    reader.dialog.get_by_text("Copied").wait_for()
    command = reader.page.evaluate("navigator.clipboard.readText()")
    assert command == cause["command"]
    assert "asymmetric" in cli(*shlex.split(command)[1:], status=1).stdout


def test_an_early_runs_picture_of_another_case_stands_apart(reader, tmp_path):
    early = publish(tmp_path, ROOT / "tests/data/release-0.1/runs/finished")
    pictured = [cause for cause in early.report["causes"] if cause["picture"]]
    assert any(cause["picture"]["case"] != cause["case"] for cause in pictured)
    for cause in pictured:
        open_cause(reader, early, cause)
        assert reader.dialog.locator("figure").count() == 3
        others = [cause["picture"]["case"]] if cause["picture"]["case"] != cause["case"] else []
        assert reader.texts("dialog .other-case code") == others


def test_no_causes_is_not_said_where_nothing_was_checked(reader, mixed):
    reader.visit(mixed).search("partial INTER_AREA")  # it declines all but a case that any call passes
    assert reader.text("#cause-list").endswith(": none of these cases was checked.")
    assert reader.search("partial bf16").text("#cause-list").endswith(": none of these cases was checked.")
    assert ": 2 cases passed, and none departs" in reader.search("partial by scale").text("#cause-list")
