"""Runs `python -m conformance` in a fork of a process that has already imported it.

The tests run the command hundreds of times, and importing it takes as long as a small run does.
"""

import importlib
import json
import os
import runpy
import subprocess
import sys
from pathlib import Path

STREAMS = {1: "stdout", 2: "stderr"}


class ForkedCommand:
    def __init__(self, folder):
        self.folder = folder  # for what the command prints
        self.python_variables = python_variables()
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.server = subprocess.Popen([sys.executable, "-P", __file__], text=True, **pipes)

    def is_like_a_new_process(self):
        """Python reads its own variables only when it starts."""
        return python_variables() == self.python_variables

    def run(self, arguments):
        request = {"arguments": arguments, "cwd": Path.cwd(), "environ": dict(os.environ), "folder": self.folder}
        print(json.dumps(request, default=str), file=self.server.stdin, flush=True)
        status = int(self.server.stdout.readline())
        printed = [(self.folder / name).read_text("utf-8") for name in STREAMS.values()]
        return subprocess.CompletedProcess(arguments, status, *printed)

    def close(self):
        self.server.communicate()


def python_variables():
    return {name: value for name, value in os.environ.items() if name.startswith("PYTHON")}


def become_the_command(request):
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    for number, name in STREAMS.items():
        os.dup2(os.open(Path(request["folder"], name), os.O_WRONLY | os.O_CREAT | os.O_TRUNC), number)
    os.environ.clear()
    os.environ.update(request["environ"])
    os.chdir(request["cwd"])
    sys.path.insert(0, request["cwd"])  # as -m does
    sys.argv[1:] = request["arguments"]
    runpy.run_module("conformance", run_name="__main__", alter_sys=True)


def serve():
    importlib.import_module("conformance.cli.app").make_app()
    for line in sys.stdin:
        child = os.fork()
        if not child:
            become_the_command(json.loads(line))
            return
        _, wait_status = os.waitpid(child, 0)
        print(os.waitstatus_to_exitcode(wait_status), flush=True)


if __name__ == "__main__":
    serve()
