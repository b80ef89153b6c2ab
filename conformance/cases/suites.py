"""The shipped suites, and the cases that a command's arguments name."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from conformance.cases import limits
from conformance.cases.matrix import read_groups
from conformance.cases.model import Case
from conformance.cases.selector import Selector
from conformance.errors import InputError, unknown

_PACKAGE = Path(__file__).resolve().parents[1]
SHIPPED = _PACKAGE / "shipped" if (_PACKAGE / "shipped").is_dir() else _PACKAGE.parent / "cases"
SUITES = {
    "smoke": ("smoke.yaml",),
    "full": ("smoke.yaml", "full.yaml"),
    "special": ("special.yaml",),
    "invalid": ("invalid.yaml",),
}


def _files(source: str) -> list[Path]:
    if source.lower() in SUITES:
        return [SHIPPED / name for name in SUITES[source.lower()]]
    path = Path(source)
    if not path.exists() and not path.suffix and len(path.parts) == 1:
        raise unknown("suite", source, SUITES)
    return [path]


def select_cases(sources: Sequence[str], selector: str = "") -> Iterator[tuple[Case, str]]:
    """Each case of the suites and files once, with the name of its group."""
    wanted = Selector(selector)
    paths = dict.fromkeys(path for source in sources or ["smoke"] for path in _files(source))
    groups = []
    total = 0
    for path in paths:
        for group in read_groups(path):
            groups.append(group)
            total += group.combinations
            if total > limits.CASES_PER_RUN:
                raise group.error(f"this makes {total:,} cases, over the limit of {limits.CASES_PER_RUN:,} a run")

    seen: set[str] = set()
    for group in groups:
        for case in group.cases():
            if case.id not in seen and wanted.matches(case, group.name):
                seen.add(case.id)
                yield case, group.name
    if not seen:
        raise InputError(f"the selector {wanted.text!r} matches no case in {', '.join(sources or ['smoke'])}")
