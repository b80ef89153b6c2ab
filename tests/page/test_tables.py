"""The answers and the matrix say what the report says."""

from collections import Counter

from conformance import Case
from conformance.reports.answers import narrowed_answers_of
from conformance.reports.outcomes import disjoint_counts
from conformance.tolerances.everyday import everyday_tolerances
from tests.conftest import rows_of
from tests.page.runs import HOSTILE, HOSTILE_NAME, NO_AREA, NO_SHRINKING, SOURCE

_COUNTED_CELLS = """() => {
  const all = selectedSlices(currentSelection());
  return data.backends.map((backend) => cellsOf(backend, all).map((cell, row) => ({
    ...cell,
    causes: causesAmong(backend, withinRow(all, row)).map(({ cause, cases, command }) => [cause.place, cases, command]),
    reasons: reasonsAmong(backend, withinRow(all, row)).map(({ reason }) => reason),
  })));
}"""


def shown_table(reader, published, selector, attribute):
    """By row, and in it in the order of the report's backends."""
    headings = reader.backends()
    names = [backend["name"] for backend in published.report["backends"]]
    columns = [next(at for at, heading in enumerate(headings) if heading.startswith(name)) for name in names]
    read = "(rows, name) => rows.map((row) => [...row.querySelectorAll('td')].map((cell) => cell.getAttribute(name)))"
    return [[row[at] for at in columns] for row in reader.page.eval_on_selector_all(selector, read, attribute)]


def check_answers(reader, published, answers, **question):
    asked = [answer for answer in answers if question.items() <= answer.items()]
    expected = {(answer["call"], answer["backend"]): answer["text"] for answer in asked}
    table = shown_table(reader, published, "#answers-table tbody tr", "title")
    shown = {
        (call, backend): title.partition("\n")[0]
        for call, row in zip(reader.calls(), table, strict=True)
        for backend, title in enumerate(row)
    }
    assert expected
    assert shown == dict.fromkeys(shown, "not checked") | expected


def test_the_answers_are_the_reports_and_narrow_with_the_filters(reader, mixed):
    report = mixed.report
    reader.visit(mixed)
    assert "float32 (the default type), forward (the default direction)" in reader.text("#answers-scope")
    check_answers(reader, mixed, report["answers"], type="float32", direction="forward")

    reader.choose(type="float16", direction="backward")
    assert "default" not in reader.text("#answers-scope")
    check_answers(reader, mixed, report["answers"], type="float16", direction="backward")
    assert "not checked" in reader.answer("Area", "mlu").inner_text()

    narrowed = [answer for column in mixed.tallies.columns for answer in narrowed_answers_of(column, report["causes"])]
    reader.choose(type="", direction="", layout="NHWC")
    check_answers(reader, mixed, narrowed, type="float32", direction="forward", layout="NHWC", sizing="")
    reader.choose(layout="NCHW", sizing="by scale")
    check_answers(reader, mixed, narrowed, type="float32", direction="forward", layout="NCHW", sizing="by scale")


def test_an_open_answer_gives_its_evidence(reader, mixed):
    reader.visit(mixed).click(reader.answer("Bilinear", "partial"))
    assert all(words in reader.dialog.inner_text() for words in ("cv2.INTER_LINEAR", "12 cases ran", NO_SHRINKING))
    reader.press("Escape").click(reader.answer("Area", "partial"))
    assert "no such call" in reader.text(".verdict")
    assert NO_AREA in reader.dialog.inner_text()
    reader.press("Escape").click(reader.answer("Nearest-exact", HOSTILE_NAME))
    assert reader.texts("dialog .caveat a") == ["spike"]


def test_the_tolerance_is_that_of_the_chosen_call(reader, mixed):
    wanted = {"call": "Bilinear", "type": "float16", "direction": "forward", "sizes": "128×128 → 224×224"}
    (row,) = [row for row in everyday_tolerances() if wanted.items() <= row.items()]
    reader.visit(mixed).search("fp16").choose(tolerance_call="Bilinear").click(reader.answer("Bilinear", "partial"))
    reader.dialog.get_by_label("Sizes").select_option(row["sizes"])
    for step in (reader.wait, reader.reload):
        step()
        for place in ("dialog", "#call-tolerance"):
            assert reader.text(f"{place} .pair") == f"atol={row['atol']}, rtol={row['rtol']}"
            assert reader.text(f"{place} .command code") == f"conformance tolerance {row['case']}"
            assert all(words in reader.text(place) for words in (row["compared_with"], *row["notes"]))


def test_a_type_without_a_listed_tolerance_gets_no_command_of_another_type(reader, mixed):
    reader.visit(mixed).search("bilinear int16")
    assert "None is listed for int16, forward" in reader.text("#call-tolerance")
    assert reader.texts("#call-tolerance .command") == []


def test_a_long_answer_is_visibly_cut(reader, mixed):
    text = f"safe unless {' and '.join(['it shrinks'] * 9)} (wrong)"
    answer = {"kind": "safe unless", "text": text, "caveats": [{"effect": "wrong"}]}
    make = "(answer) => { const cell = answerCell(answer); return [cell.textContent, cell.title] }"
    shown, whole = reader.visit(mixed).page.evaluate(make, answer)
    assert shown.endswith("… more (wrong)")  # the cut hides no harm
    assert whole == text


def test_the_unfiltered_matrix_is_the_reports(reader, mixed):
    rows = mixed.report["compatibility"]
    assert reader.visit(mixed).features() == [row["feature"] for row in rows]
    states = [[cell["state"] for cell in row["cells"]] for row in rows]
    assert shown_table(reader, mixed, "#matrix tr.feature", "data-state") == states
    for backend, cells in enumerate(reader.page.evaluate(_COUNTED_CELLS)):
        for row, counted in zip(rows, cells, strict=True):
            cell = row["cells"][backend]
            assert (counted["counts"], counted["coincidental"]) == (disjoint_counts(cell), cell["coincidental"])
            assert sorted(counted["causes"]) == sorted(list(cause.values()) for cause in cell["causes"])
            assert set(cell["reasons"]) <= set(counted["reasons"])


def test_the_filters_combine_and_the_cells_are_counted_again(reader, mixed):
    wanted = {"mode": "linear", "coordinates": "half_pixel", "dtype": "float16", "layout": "NHWC"}
    statuses = Counter(
        row["status"]
        for row in rows_of(mixed.tallies.runs[0].path)
        if row["backend"] == "partial" and Case.parse(row["case"]).written.items() >= wanted.items()
        if not Case.parse(row["case"]).backward
    )
    reader.visit(mixed).search("linear half_pixel float16")
    reader.choose(operator="resize", layout="NHWC", direction="forward", sizing="by size")
    assert reader.features()[:4] == ["linear, half_pixel", "float16", "NHWC (channels last)", "forward"]
    shown = reader.cell("float16", "partial").inner_text()
    assert shown[2:] == f"{statuses['pass']}/{statuses['pass']}\n{statuses['unsupported']} declined"

    reader.click("#clear").click("#failing")
    assert "area" not in reader.features()
    assert reader.choose(section="Direction").features() == ["forward", "backward"]
    assert "No case" in reader.search("bf16").text("#matrix")


def test_a_coincidental_pass_is_unsupported_and_says_why(reader, mixed):
    cell = reader.visit(mixed).cell("area", "partial")
    assert cell.inner_text() == "∅ unsupported"
    reader.click(cell)
    assert reader.texts("dialog .reasons li") == [f"{NO_AREA} (5 cases)"]
    assert "1 coincidental" in reader.dialog.inner_text()


def test_a_documented_difference_is_never_called_a_failure(reader, mixed):
    reader.visit(mixed).click(reader.cell("nearest, half_pixel, round_prefer_ceil", "partial"))
    assert "6 documented" in reader.dialog.inner_text()
    assert "fail" not in reader.dialog.inner_text().lower()
    reader.click("dialog .causes a")
    assert reader.dialog.get_by_role("link", name=SOURCE).get_attribute("href") == SOURCE
    assert "fail" not in reader.dialog.inner_text().lower()
    assert "fail" not in reader.press("Escape").search("partial").text("#cause-list")


def test_text_stays_text(reader, mixed):
    reader.visit(mixed).click(reader.cell("cubic, half_pixel", HOSTILE_NAME))
    assert HOSTILE_NAME in reader.text("#details-title")
    reader.click("dialog .causes a").reload()
    assert HOSTILE in reader.dialog.inner_text()
    assert reader.page.locator("img, i").count() == 0
    assert "<i>x" in reader.press("Escape").search("<i>x").text("#reading")
    assert reader.page.locator("img, i").count() == 0


def test_terms_are_defined_where_they_appear(reader, mixed):
    reader.visit(mixed)
    assert {"tight", "tie", "loose", "declined", "bound", "◐ fails in part"} <= set(reader.texts("#matrix-key dt"))
    assert "by up to" in reader.texts("#answers-key dt")
    assert {"defect", "documented", "unexpected"} <= set(reader.texts("#causes-key dt"))
    assert {"atol", "rtol", "ULP"} <= set(reader.texts("#tolerance dt"))
    reader.click("#matrix-key summary").page.wait_for_selector("#matrix-key details dt")
    assert {"half_pixel", "round_prefer_ceil", "NCHW", "CRD", "emulated"} <= set(reader.texts("#matrix-key dt"))
    reader.click(reader.cell("linear, align_corners", "mlu"))
    assert {"linear", "align_corners", "emulated"} <= set(reader.texts("dialog .key dt"))
