"""The report as one HTML file that works offline."""

from jinja2 import Environment, PackageLoader

from conformance.reports.build import STATES, Report


def as_html(report: Report) -> str:
    environment = Environment(loader=PackageLoader("conformance.reports", "page"), autoescape=True)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}
    return environment.get_template("page.html").render(report=report, states=STATES)
