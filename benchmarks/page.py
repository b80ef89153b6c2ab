"""The size of the published page, and the time that Chromium takes to open it."""

import os
import shutil
import statistics
import time
from pathlib import Path

_PAGE = Path(__file__).parents[1] / "reports/index.html"
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
_REPEATS = 5
_VIEWS = {"as it starts": "", "with all backends": "#backends=all"}
_ANSWERS_SHOWN = "document.querySelector('#answers-table td')"
_ALL_DRAWN = "document.querySelector('main').ariaBusy === 'false'"


def page(_: Path, file: Path = _PAGE) -> None:
    """Each time runs to a frame after the one that shows the part, in a new tab without a cache."""
    from playwright.sync_api import sync_playwright

    print(f"{file.name}: {file.stat().st_size / 1e6:.2f} MB", flush=True)
    with sync_playwright() as playwright:
        executable = os.environ.get("CHROMIUM") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=executable, args=_QUIET)
        for view, fragment in _VIEWS.items():
            seconds: dict[str, list[float]] = {_ANSWERS_SHOWN: [], _ALL_DRAWN: []}
            for _repeat in range(_REPEATS):
                tab = browser.new_page(viewport={"width": 1440, "height": 900})
                start = time.perf_counter()
                tab.goto(file.as_uri() + fragment, wait_until="commit")
                for condition, times in seconds.items():
                    tab.wait_for_function(f"() => Boolean({condition})")
                    tab.evaluate("new Promise(requestAnimationFrame)")
                    times.append(time.perf_counter() - start)
                tab.close()
            answers, whole = map(statistics.median, seconds.values())
            print(f"{view}: the answers after {answers:.2f} s, and the whole page after {whole:.2f} s", flush=True)
        browser.close()
