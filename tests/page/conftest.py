import os

import pytest

from tests.conftest import needs
from tests.page.reader import DESKTOP, Reader
from tests.page.runs import mixed_run, publish, run_of_namesakes, two_nights

_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="package")
def browser():
    needs(module="playwright")
    executable = os.environ.get("CHROMIUM") or needs(program="chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=executable, args=_QUIET)
        yield chromium
        chromium.close()


@pytest.fixture(scope="package")
def context(browser):
    return browser.new_context(viewport=DESKTOP, permissions=["clipboard-read", "clipboard-write"])


@pytest.fixture
def reader(context):
    """No test may make the page raise, or reach for the network."""
    its_reader = Reader(context)
    yield its_reader
    its_reader.page.close()
    assert its_reader.faults == []


@pytest.fixture(scope="session")
def mixed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mixed")
    return publish(folder, mixed_run(folder))


@pytest.fixture(scope="session")
def namesakes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("namesakes")
    return publish(folder, run_of_namesakes(folder))


@pytest.fixture(scope="session")
def nights(tmp_path_factory):
    folder = tmp_path_factory.mktemp("nights")
    return publish(folder, two_nights(folder))
