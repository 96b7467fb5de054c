"""Reports as the lists, dicts and scalars that JSON takes."""

from dataclasses import fields, is_dataclass
from typing import Any

from ledger.messages import Phrase


def plain(report: Any) -> Any:
    if report is None or isinstance(report, str | int | float):
        return report
    if isinstance(report, Phrase):
        return str(report)
    if is_dataclass(report):
        return {field.name: plain(getattr(report, field.name)) for field in fields(report)}
    if hasattr(report, "_asdict"):
        return plain(report._asdict())
    if isinstance(report, dict):
        return {key: plain(value) for key, value in report.items()}
    return [plain(each) for each in report]
