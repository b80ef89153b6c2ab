"""The shipped suites, and the cases that a command's arguments name."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from conformance.cases import limits
from conformance.cases.ids import looks_like_id
from conformance.cases.matrix import Group, read_groups
from conformance.cases.model import Case
from conformance.cases.notices import warn
from conformance.cases.selector import Selector
from conformance.cases.sequences import PREFIX
from conformance.errors import InputError, unknown

_PACKAGE = Path(__file__).resolve().parents[1]
SHIPPED = _PACKAGE / "shipped" if (_PACKAGE / "shipped").is_dir() else _PACKAGE.parent / "cases"
SUITES = {
    "smoke": ("smoke.yaml",),
    "full": ("smoke.yaml", "full.yaml"),
    "models": ("models.yaml",),
    "giant": ("giant.yaml",),
    "special": ("special.yaml",),
    "invalid": ("invalid.yaml",),
}
_SHIPPED_FILES = {SHIPPED / name for names in SUITES.values() for name in names}
DEFAULT_SUITE = "smoke"
BY_ID = "by-id"  # the group of a case that is given by its id and is in none of the suites named


def _is_id(source: str) -> bool:
    if not looks_like_id(source) or source.lower().endswith((".yaml", ".yml")):
        return False
    try:
        return Path(source).is_dir() or not Path(source).exists()
    except OSError:  # too long for a file's name
        return True


def _files(source: str) -> list[Path]:
    if source.lower() in SUITES:
        return [SHIPPED / name for name in SUITES[source.lower()]]
    path = Path(source)
    is_bare_word = not path.suffix and len(path.parts) == 1
    if not path.exists() and is_bare_word:
        raise unknown("suite", source, SUITES)
    return [path]


def _groups(suites: Sequence[str]) -> list[Group]:
    groups = []
    total = 0
    for path in dict.fromkeys(path for suite in suites for path in _files(suite)):
        for group in read_groups(path, shipped=path in _SHIPPED_FILES):
            groups.append(group)
            total += group.combinations
            if total > limits.CASES_PER_RUN:
                raise group.error(f"this makes {total:,} cases, over the limit of {limits.CASES_PER_RUN:,} a run")
    return groups


def group_names(sources: Sequence[str]) -> set[str]:
    suites = [source for source in sources if not _is_id(source)]
    return {BY_ID, *(group.name for suite in suites for group in _groups([suite]))}


def _candidates(groups: Sequence[Group], by_id: Sequence[Case]) -> Iterator[tuple[Case, str]]:
    """A case given by id keeps the group that a suite gives it."""
    outside = dict.fromkeys(by_id)
    for group in groups:
        for case in group.cases():
            if outside:
                outside.pop(case, None)
            yield case, group.name
    for case in outside:
        yield case, BY_ID


def _warn_of_unknown_groups(wanted: Selector, groups: Sequence[Group], by_id: Sequence[Case]) -> None:
    names = dict.fromkeys(group.name for group in groups)
    if by_id:
        names[BY_ID] = None
    for name in sorted(wanted.groups - names.keys()):
        likely = [PREFIX + name] if PREFIX + name in names else names
        warn(f"the selector names an {unknown('group', name, likely)}")


def _report_absent_ids(wanted: Selector, absent_ids: set[str], where: str) -> None:
    """It is an error to ask for a case that is not there, but only a doubt to leave one out."""
    if missing := [case.id for case in wanted.cases if case.id in absent_ids]:
        raise InputError(f"not in {where}: {', '.join(missing)}; give an id in place of a suite to take it as it is")
    for case_id in sorted(absent_ids):
        warn(f"id!={case_id} leaves nothing out: the case is not in {where}")


def select_cases(sources: Sequence[str], selector: str = "") -> Iterator[tuple[Case, str]]:
    """Each case of the suites, files and ids once, with the name of its group."""
    wanted = Selector(selector)
    if sources:
        groups = _groups([source for source in sources if not _is_id(source)])
        by_id = [Case.parse(source) for source in sources if _is_id(source)]
    else:  # no suite limits the ids of the selector
        groups, by_id = _groups([DEFAULT_SUITE]), list(wanted.cases)
    _warn_of_unknown_groups(wanted, groups, by_id)

    seen: set[str] = set()
    absent_ids = {case.id for case in (*wanted.cases, *wanted.barred)}
    lacking_options: set[str] = set()
    for case, group in _candidates(groups, by_id):
        case_id = case.id
        absent_ids.discard(case_id)
        if case_id in seen:
            continue
        if wanted.matches(case, group):
            seen.add(case_id)
            yield case, group
        else:
            lacking_options.update(wanted.lacking_options(case, group))

    where = ", ".join(sources or [DEFAULT_SUITE])
    _report_absent_ids(wanted, absent_ids, where)
    for key in sorted(lacking_options):
        warn(f"{key}!= also leaves out the cases that have no {key}; to keep them, list values as in {key}=...,none")
    if not seen:
        raise InputError(f"the selector {wanted.text!r} matches no case in {where}")
