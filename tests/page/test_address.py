"""The address holds the whole state."""

from urllib.parse import urlencode

from tests.page.runs import HOSTILE_NAME

_STATE = """() => [
  [...document.querySelectorAll("main select, #search")].map((control) => control.value),
  [...document.querySelectorAll("main [type=checkbox]")].map((box) => box.checked),
  ["answers-table", "matrix", "plot", "errors", "details-body"].map((id) => document.getElementById(id).textContent),
  document.querySelector("dialog").open,
]"""


def test_back_forward_and_reload_restore_every_step(reader, mixed):
    reader.visit(mixed).click("#backend-summary")
    steps = [
        lambda: reader.search("bilinear"),
        lambda: reader.choose(type="float16"),
        lambda: reader.click(reader.page.get_by_role("checkbox", name="partial")),
        lambda: reader.click("#failing"),
        lambda: reader.choose(plot_backend="mlu"),
        lambda: reader.choose(plot_call="linear float16"),
        lambda: reader.choose(errors_backend="mlu"),
        lambda: reader.click(reader.cell("backward", "mlu")),
        lambda: reader.click(reader.dialog.locator(".causes a").first),
        lambda: reader.press("Escape"),
    ]
    states = [reader.page.evaluate(_STATE)]
    for step in steps:
        states.append(step().page.evaluate(_STATE))
        assert states[-1] != states[-2]
    for state in reversed(states[:-1]):
        assert reader.back().page.evaluate(_STATE) == state
    for state in states[1:-1]:
        assert reader.forward().page.evaluate(_STATE) == state
    assert reader.reload().page.evaluate(_STATE) == states[-2]


def test_a_search_is_one_step_however_long_it_took(reader, mixed):
    reader.visit(mixed)
    for keys in ("bilinear", " fp16"):
        reader.page.locator("#search").press_sequentially(keys)
        reader.wait()
    assert "float16" in reader.text("#answers-scope")
    assert reader.back().page.input_value("#search") == ""


def test_equal_names_in_two_sections_have_two_addresses(reader, mixed):
    reader.visit(mixed)
    for occurrence, section in enumerate(["Mode and convention", "Align flags"]):
        reader.click(reader.cell("linear, align_corners", "mlu", occurrence)).reload()
        assert section in reader.dialog.inner_text()
        reader.press("Escape")


def test_released_addresses_still_open(reader, mixed):
    mlu = mixed.report["backends"][0]
    reader.visit(mixed, urlencode({"feature": "linear, half_pixel", "backend": f"{mlu['label']} {mlu['version']}"}))
    assert "mlu-gradient-not-half-pixel" in reader.dialog.inner_text()
    for section in ("compatibility", "causes", "growth", "agreement", "tolerance"):
        reader.visit(mixed, section)
        assert not reader.dialog.is_visible()
        assert -1 < reader.page.locator(f"#{section} h2").bounding_box()["y"] < reader.page.viewport_size["height"]


def test_a_link_to_a_section_keeps_the_filters(reader, mixed):
    reader.visit(mixed).search("fp16").click("nav a[data-at=causes]").reload()
    assert reader.page.input_value("#search") == "fp16"
    assert abs(reader.page.locator("#causes").bounding_box()["y"]) < 1


def test_a_garbled_address_does_no_harm(reader, mixed):
    whole = reader.visit(mixed).page.evaluate(_STATE)
    for fragment in (
        "%E0%A4%A&&==",
        "constructor",
        "at=%22]&type=__proto__&section=nowhere&show=nobody&backends=7&plot-call=x&plot-backend=-1&tolerance-call=x",
        "backend=mlu&feature=nothing&cause=constructor&call=toString",
        urlencode({"backend": HOSTILE_NAME, "feature": "forward", "in": "Type"}),
    ):
        assert reader.visit(mixed, fragment).page.evaluate(_STATE) == whole
    reader.visit(mixed, "backend=mlu&call=Bilinear&for=__proto__|||||")
    assert "not checked" in reader.text(".verdict")
    assert "No backend" in reader.visit(mixed, "backends=none").text("#matrix")


def test_what_an_address_names_and_the_report_lacks_is_said(reader, mixed):
    for fragment, missing in {
        "type=bfloat16": "the type “bfloat16”",
        "show=mlu&show=torch": "the backend “torch”",
        "backend=torch&call=Bilinear": "the backend “torch”",
        "backend=mlu&cause=<i>mended": "the cause “<i>mended”",
        "backend=mlu&feature=linear,+half_pixel&in=Elsewhere": "the feature “linear, half_pixel”",
    }.items():
        assert reader.visit(mixed, fragment).text("#missing").endswith(f": {missing}."), fragment
    assert reader.visit(mixed, "type=float16&backend=mlu&call=Bilinear").text("#missing") == ""
