"""The plot of errors, and the trend."""

from tests.page.runs import HOSTILE_NAME, publish


def test_the_plot_has_titles_and_a_key_and_shows_errors_that_are_not_finite(reader, mixed):
    reader.visit(mixed).choose(plot_backend=HOSTILE_NAME, plot_call="linear float32")
    assert reader.texts("#plot .axis-title") == ["Longest axis, in elements", "Largest absolute error"]
    assert len(reader.texts("#plot .chart-key li")) == 4
    points = [p for p in mixed.report["growth"] if (p["backend"], p["mode"], p["dtype"]) == (2, "linear", "float32")]
    assert reader.page.locator("#plot .chart g").count() == len(points)
    assert reader.page.locator("#plot .chart .not-finite").count() == sum(p["error"] is None for p in points) == 1
    assert "not finite" in reader.texts("#plot .chart text")


def test_fixes_do_not_hide_what_broke_or_was_dropped(reader, nights):
    started = nights.report["trend"][0]["nights"][-1]["started"][:16].replace("T", " ")
    assert reader.visit(nights, "trend").texts("#nights > details > summary") == [
        f"trading, last run on {started}: worse 30 newly failing, 0 lost, 83 fixed",
        f"dropping, last run on {started}: worse 0 newly failing, 83 lost, 0 fixed",
        f"mending, last run on {started}: better 0 newly failing, 0 lost, 83 fixed",
        f"worsening, last run on {started}: mixed 0 newly failing, 0 lost, 1 fixed",
    ]
    bars = reader.page.eval_on_selector_all("#nights .chart rect", "(bars) => bars.map((bar) => bar.classList.value)")
    assert bars == ["newly-failing", "fixed muted", "lost", "fixed", "fixed muted"]
    assert any(row.startswith("New failures30") and "new fault" in row for row in reader.texts("#nights tr"))


def test_nights_with_other_cases_carry_a_warning(reader, nights, tmp_path, cli, write):
    kernel = nights.tallies.runs[0].path.parents[1] / "mending.py"
    cli("run", write("m.yaml", "{shape: 1x1x5x7, mode: linear, size: 9}"), "-b", kernel, "--out", "third")
    reader.visit(publish(tmp_path, nights.tallies.runs[-1].path, "third"))
    assert "The cases differ" in reader.text("#nights .caution")
    assert reader.texts("#nights summary .badge") == ["worse"]


def test_the_labels_of_a_long_axis_fit_in_the_plot(reader, mixed):
    overhang = """() => {
      show("plot", growthChart([1, 3e6].map((length) => ({ length, error: 0.1, bound: 1 }))));
      const rightOf = (node) => node.getBoundingClientRect().right;
      const plot = document.querySelector("#plot .chart");
      return Math.max(...[...plot.querySelectorAll("text")].map(rightOf)) - rightOf(plot);
    }"""
    assert reader.visit(mixed).page.evaluate(overhang) <= 0
