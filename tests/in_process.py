"""The `cli` fixture without the cost of starting Python, for commands that load no backend and start no worker."""

import gc
import signal
import sys
from types import SimpleNamespace

import pytest

from conformance.cli import main


@pytest.fixture
def quick_cli(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    threshold, handler = gc.get_threshold(), signal.getsignal(signal.SIGTERM)

    def run(*arguments, status=0):
        monkeypatch.setattr(sys, "argv", ["conformance", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        stdout, stderr = capsys.readouterr()
        assert stop.value.code == status, stdout + stderr
        return SimpleNamespace(stdout=stdout, stderr=stderr)

    yield run
    gc.set_threshold(*threshold)
    signal.signal(signal.SIGTERM, handler)
