"""Runs a script where this project cannot be imported, and writes down how it ended: `witness.py SCRIPT FOLDER`.

The backend's own interpreter runs this file, so it is written for Python 3.7.
"""

from __future__ import annotations

import json
import sys
import traceback
import types
from pathlib import Path


def main(script: Path, folder: Path) -> None:
    for package in ("conformance", "reference", "tools"):
        sys.modules[package] = None  # type: ignore[assignment]
    sys.path[:] = [entry for entry in sys.path if Path(entry) != Path(__file__).parent]
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    module.__file__, sys.argv[:] = str(script), [str(script)]
    try:
        exec(compile(script.read_text("utf-8"), str(script), "exec", dont_inherit=True), vars(module))
    except BaseException as error:
        raised_in = traceback.extract_tb(error.__traceback__)[-1]
        at_top_level = (raised_in.filename, raised_in.name) == (str(script), "<module>")
        ending = {
            "message": f"{type(error).__name__}: {str(error).strip()}",
            "by_its_check": at_top_level and isinstance(error, (AssertionError, SystemExit)),
        }
        (folder / "ending.json").write_text(json.dumps(ending))
        if ending["by_its_check"]:
            _save(vars(module).get("result"), folder / "result.npy")
        raise


def _save(result: object, file: Path) -> None:
    import numpy as np

    if isinstance(result, np.ndarray):
        np.save(file, result)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
