"""By keyboard, on a phone, with a screen reader, and in Firefox."""

import shutil
from pathlib import Path

import pytest

from tests.conftest import needs, needs_environment
from tests.page.reader import DRAWN, PHONE

_FOCUSED = "document.activeElement"
_CAUSE = "backend=mlu&cause=mlu-gradient-not-half-pixel"
_AXE = """async () => (await axe.run({ resultTypes: ["violations"] })).violations.map(
  ({ id, nodes: [node] }) => `${id}: ${node.html.slice(0, 120)} ${node.failureSummary}`)"""
_QUIET_FIREFOX = {
    **dict.fromkeys(("toolkit.telemetry.enabled", "toolkit.telemetry.unified", "app.normandy.enabled"), False),
    **dict.fromkeys(("datareporting.healthreport.uploadEnabled", "datareporting.policy.dataSubmissionEnabled"), False),
    **dict.fromkeys(("app.update.enabled", "extensions.update.enabled", "media.gmp-manager.updateEnabled"), False),
    **dict.fromkeys(("network.captive-portal-service.enabled", "network.connectivity-service.enabled"), False),
    "network.dns.disabled": True,  # whatever else it would fetch
}


def test_a_table_is_one_stop_and_the_arrow_keys_move_within_it(reader, mixed):
    page = reader.visit(mixed).page
    page.focus("#failing")
    reader.press("Tab", "ArrowDown", "End", "ArrowLeft", "ArrowRight", "Enter")
    assert reader.text("#details-title").startswith(f"{reader.features()[1]} on mlu")
    assert page.evaluate(f"{_FOCUSED}.closest('dialog') !== null")
    reader.press("Escape")
    assert reader.cell(reader.features()[1], "mlu").evaluate(f"(cell) => cell === {_FOCUSED}")
    reader.press("Control+End", " ")
    assert reader.text("#details-title").startswith(reader.features()[-1])
    reader.press("Escape", "Tab")
    assert page.evaluate(f"{_FOCUSED}.closest('#matrix') === null")


def test_on_a_phone_only_the_tables_scroll_sideways_and_row_names_stay_clear(reader, mixed):
    page = reader.page
    page.set_viewport_size(PHONE)
    reader.visit(mixed)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    for table in ("#answers-table", "#matrix"):
        frame = page.locator(f"{table} .scroll")
        frame.scroll_into_view_if_needed()
        assert frame.evaluate("(frame) => { frame.scrollTo(999, 0); return frame.scrollLeft }") > 0
        name = page.locator(f"{table} .row-name").first.bounding_box()
        corner = page.locator(f"{table} .corner")
        assert (corner.bounding_box()["x"], corner.bounding_box()["width"]) == (name["x"], name["width"])
        corner.click(trial=True)  # nothing covers it
    assert page.locator("#matrix .stand-in").is_visible()
    reader.visit(mixed, _CAUSE)
    assert reader.dialog.evaluate("(dialog) => dialog.scrollWidth <= dialog.clientWidth")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_no_fault(reader, mixed, nights, scheme):
    axe = Path(needs_environment("AXE"), "node_modules/axe-core/axe.min.js").read_text("utf-8")
    reader.page.emulate_media(color_scheme=scheme)
    reader.page.add_init_script(axe)
    reader.visit(mixed, "q=fp32+unheard").click("#backend-summary")
    assert reader.page.evaluate(_AXE) == []
    for dialog in (_CAUSE, "backend=mlu&call=Bilinear", "backend=mlu&feature=backward"):
        assert reader.visit(mixed, dialog).dialog.is_visible()
        assert reader.page.evaluate(_AXE) == []
    assert reader.visit(nights).page.evaluate(_AXE) == []


def test_in_firefox(mixed, monkeypatch):
    needs(module="selenium")
    monkeypatch.setenv("SE_AVOID_STATS", "true")
    monkeypatch.setenv("SE_OFFLINE", "true")
    from selenium.webdriver import Firefox, FirefoxOptions, FirefoxService, Keys
    from selenium.webdriver.support.wait import WebDriverWait

    options = FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or needs(program="firefox")
    options.add_argument("-headless")
    for name, value in _QUIET_FIREFOX.items():
        options.set_preference(name, value)
    with Firefox(options, FirefoxService(needs(program="geckodriver"))) as firefox:

        def find(selector):
            return WebDriverWait(firefox, 60, 0.05).until(lambda _: firefox.find_elements("css selector", selector))

        firefox.get(mixed.address)
        find(DRAWN)
        assert len(find("#matrix tr.feature")) == len(mixed.report["compatibility"])
        find("#search")[0].send_keys("bilinear half_pixel gradient mlu", Keys.ENTER)
        find(DRAWN)
        (cell,) = find("#answers-table td")
        cell.send_keys(Keys.ENTER)
        find("dialog[open] .causes a")[0].click()
        assert len(find("dialog[open] figure")) == 4
        firefox.back()
        assert "wrong" in find("dialog[open] .verdict")[0].text
