"""Each shipped entry excuses its own fault on the real backend, and no other."""

import pytest

from conformance.backends.emulated.registry import EMULATORS
from conformance.backends.frameworks.registry import FRAMEWORKS
from conformance.backends.registry import name_backend
from conformance.known.entries import CLASSES
from conformance.known.reading import model_names
from tests.conftest import manual, with_slowest
from tests.shipped_entries import SHIPPED, check_entries_of

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")

BACKENDS = sorted({entry.backends[0] for entry in SHIPPED})
WITHOUT_SETUP = [name for name in BACKENDS if not name_backend(name).setup]
COMPILING = ["torch+compile", "torch+onnx", "tensorflow+xla"]


@pytest.mark.slow
@pytest.mark.parametrize("name", with_slowest(WITHOUT_SETUP, slowest=COMPILING))
def test_an_entry_excuses_its_own_fault_and_no_second_one(name, real):
    check_entries_of(name, real(name))


def test_every_entry_says_what_it_is():
    assert set(BACKENDS) >= {*FRAMEWORKS, *EMULATORS}
    for entry in SHIPPED:
        assert entry.fault_class in CLASSES, entry.name
        assert entry.seen_in and entry.case, entry.name
        assert entry.models or entry.messages or entry.cases, entry.name
        assert not entry.diagnoses, entry.name  # which names a kind of fault, and not an output
        assert entry.source == "" or entry.source.startswith("https://"), entry.name


def test_a_name_stands_for_one_finding():
    findings = {(entry.name, entry.cause, entry.fault_class, entry.source) for entry in SHIPPED}
    assert len(findings) == len({entry.name for entry in SHIPPED})


def test_every_model_is_used_and_described():
    assert {name for entry in SHIPPED for name in entry.models} == set(model_names())
    text = manual("known-failures.md")
    assert [name for name in model_names() if f"`{name}`" not in text] == []
