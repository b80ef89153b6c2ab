"""The command and the variables with which another Python process is started."""

import json
import os
import sys
from collections.abc import Mapping
from pathlib import Path

_BOOT_SCRIPT = Path(__file__).parent / "far" / "boot.py"
# One thread each, since the workers fill the cores. The user's own settings come first.
_VARIABLES = {
    **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
    "TF_CPP_MIN_LOG_LEVEL": "2",
}


def command_here(module: str) -> list[str]:
    """Runs a module's `main` under this Python, with this process's `sys.path`.

    The collector is off until `start_without_collections` has started the backend.
    """
    preparation = "import gc, json, sys; gc.disable(); sys.path[:] = json.loads(sys.argv[1])"
    boot = f"{preparation}; from {module} import main; main()"
    return [sys.executable, "-P", "-u", "-c", boot, json.dumps(list(map(str, sys.path)))]


def command_elsewhere(interpreter: str) -> list[str]:
    return [interpreter, "-u", str(_BOOT_SCRIPT)]


def process_variables(defaults: Mapping[str, str]) -> dict[str, str]:
    return {**_VARIABLES, **defaults, **os.environ}
