"""What needs no browser."""

from conformance.operators.registry import operators
from conformance.reports.terms import MEANINGS
from tests.conftest import ROOT

_LARGEST_PAGE = 5_000_000  # bytes
_FIELDS_IN_ROWS = ("mode", "coordinates", "rounding", "padding", "pooling", "order", "layout", "direction")


def test_every_word_of_a_filter_or_a_row_has_a_meaning():
    for operator in operators():
        words = [word for field in operator.fields if field.name in _FIELDS_IN_ROWS for word in field.words]
        assert {operator.name, *words} - {*operator.terms.meanings, *MEANINGS} == set()


def test_the_published_page_is_small():
    assert (ROOT / "reports/index.html").stat().st_size < _LARGEST_PAGE
