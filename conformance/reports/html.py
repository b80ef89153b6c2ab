"""The report as one HTML file that works offline."""

from jinja2 import Environment, PackageLoader

from conformance.reports.schema import Report
from conformance.reports.wording import SYMBOLS, report_title


def as_html(report: Report) -> str:
    environment = Environment(loader=PackageLoader("conformance.reports", "page"), autoescape=True)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}
    return environment.get_template("page.html").render(title=report_title(), report=report, states=SYMBOLS)
