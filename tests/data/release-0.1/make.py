"""How release 0.1 made the files beside this one. They are never made again with later code.

Run it in a copy of this folder that holds only the Python and YAML files, with that release on PYTHONPATH.
"""

import hashlib
import json
import shutil
import subprocess
import sys
from pathlib import Path

import kernel
import numpy as np

from conformance import Case
from conformance.cases.model import input_of, output_gradient_of
from conformance.cases.suites import select_cases

RUN = ("run", "matrix.yaml", "-b", "kernel.py", "--known", "known.yaml", "-j", "1")
KILL_AT_THE_AREA_CASE = """
import os, signal, time
_forward = forward
def forward(case, x):
    if case.mode == "area":
        time.sleep(3)
        os.kill(os.getppid(), signal.SIGKILL)
    return _forward(case, x)
"""


def conformance(*arguments):
    subprocess.run([sys.executable, "-m", "conformance", *arguments])


def answer(export):
    for entry in json.loads(Path(export, "manifest.json").read_text())["cases"]:
        for folder in Path(export).glob(entry["folder"] + "*") if entry["folder"] else ():
            case = Case.parse(entry["case"])
            x = np.load(folder / "x.npy") if case.direction == "backward" else input_of(case)
            try:
                if (folder / "dy.npy").exists():
                    np.save(folder / "result.npy", kernel.backward(case, x, np.load(folder / "dy.npy")))
                else:
                    np.save(folder / "result.npy", kernel.forward(case, x))
            except NotImplementedError as error:
                (folder / "unsupported.txt").write_text(str(error))
            except Exception as error:
                (folder / "error.txt").write_text(str(error))


def digest(case):
    return hashlib.sha256(input_of(case).tobytes() + output_gradient_of(case).tobytes()).hexdigest()[:12]


conformance(*RUN, "--out", "runs/finished")
for part in "12":
    conformance(*RUN, "--shard", f"{part}/2", "--out", f"runs/shards/{part}")
conformance("run", "matrix.yaml", "-k", "dtype=float32", "-b", "jax", "--budget", "2", "--out", "runs/budgeted")
source = Path("kernel.py").read_text()
Path("kernel.py").write_text(source + KILL_AT_THE_AREA_CASE)
conformance(*RUN, "--out", "runs/unfinished")
Path("kernel.py").write_text(source)

conformance("report", "runs/finished", "--out", "reports/finished.json")
for table in ("compatibility", "tolerance", "suggested", "causes"):
    conformance("report", "runs/finished", "--table", table, "--out", f"reports/{table}.csv")

for form, chosen in (("npy", "group!=mirrored dtype!=float16 scale!=2"), ("onnx", "group=ties,reshape")):
    conformance("export", "matrix.yaml", "-k", chosen, "--format", form, "--out", f"exports/{form}")
    answer(f"exports/{form}")
    judged = ("--name", "board", "--version", "2.1", "--known", "known.yaml", "--out", f"runs/judged-{form}")
    conformance("judge", f"exports/{form}", *judged)

shipped = [case for case, _ in select_cases(["full", "special", "invalid"], "elements<20000 out_elements<20000")]
cases = [case for case, _ in select_cases(["matrix.yaml"])] + shipped[::300]
Path("inputs.txt").write_text("".join(f"{case.id} {digest(case)}\n" for case in cases))
shutil.rmtree("__pycache__", ignore_errors=True)
