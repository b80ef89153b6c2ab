"""The script that another interpreter is given. Until the checks are done, even Python 2 must be able to run it."""

import os
import sys

OLDEST_PYTHON = (3, 7)
PACKAGE = "conformance_far_side"


def refuse(reason):  # type: (str) -> None
    sys.stdout.write("\nconformance-host refuses: " + reason + "\n")
    sys.exit(2)


def main():  # type: () -> None
    folder = os.path.dirname(os.path.abspath(__file__))
    sys.path[:] = [entry for entry in sys.path if os.path.realpath(entry) != os.path.realpath(folder)]
    if sys.version_info[:2] < OLDEST_PYTHON:
        refuse("it is Python " + sys.version.split()[0] + ", and 3.7 or later is needed")
    try:
        import numpy  # noqa: F401
    except ImportError as error:
        refuse("it needs NumPy, and cannot import it: " + " ".join(str(error).split()))

    # The folder alone becomes a package. What lies around it is installed for another Python.
    import importlib
    import types

    package = sys.modules[PACKAGE] = types.ModuleType(PACKAGE)
    package.__path__ = [folder]
    importlib.import_module(PACKAGE + ".services").main()


if __name__ == "__main__":
    main()
