"""A report as one web page, with its charts."""

from typing import BinaryIO

from jinja2 import Environment, PackageLoader

from ledger.analysis.reports.charts import svg
from ledger.analysis.reports.pages import Page
from ledger.messages import Phrase


def write_html(page: Page, stream: BinaryIO) -> None:
    loader = PackageLoader("ledger.analysis")
    environment = Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    html = environment.get_template("report.html").render(page=page, svg=svg, figures=Phrase("The figures"))
    stream.write(html.encode())
