"""The report as one HTML file that works offline."""

import base64
import gzip
import json
from importlib.resources import files

from jinja2 import Environment

from conformance.reports.build import Tallies
from conformance.reports.page_data import column_data, shared_data
from conformance.reports.schema import Report
from conformance.reports.slices import Slices
from conformance.reports.wording import report_title

_FOLDER = files("conformance.reports") / "page"
_STYLES = ("page.css", "tables.css", "figures.css")
# They become one script, in this order. docs/page.md says what each does.
_SCRIPTS = (
    *("elements.js", "data.js", "address.js", "search.js", "selection.js", "terms.js", "grid.js", "controls.js"),
    *("answers.js", "counting.js", "matrix.js", "pictures.js", "causes.js", "tolerances.js"),
    *("chart.js", "growth.js", "agreement.js", "trend.js", "dialog.js", "main.js"),
)


def as_html(report: Report, tallies: Tallies) -> str:
    """`report` was made of `tallies`."""
    slices = Slices(tallies.cases)
    template = Environment(autoescape=True).from_string(_read("page.html"))
    return template.render(
        title=report_title(),
        report=report,
        styles="\n".join(map(_read, _STYLES)),
        script="\n".join(map(_read, _SCRIPTS)),
        shared=_packed(shared_data(report, tallies, slices)),
        columns=[_packed(column_data(report, column, slices)) for column in tallies.columns],
    )


def _read(name: str) -> str:
    return (_FOLDER / name).read_text("utf-8")


def _packed(data: object) -> str:
    """Small, and free of anything that HTML could take for markup."""
    text = json.dumps(data, separators=(",", ":"), allow_nan=False)
    return base64.b64encode(gzip.compress(text.encode(), mtime=0)).decode()
