"""Charts as SVG that can stand inside a page."""

import io
import warnings
from typing import Any

from markupsafe import Markup
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from ledger.analysis.reports.pages import Chart, Histogram, Intervals, Lines, Scatter
from ledger.writers.text_table import one_line

# Okabe and Ito's colours, which the colour-blind can tell apart.
_BLUE = "#0072b2"
_RED = "#d55e00"
_GREEN = "#009e73"
_GREY = "#777777"
_MOST_DOTS = 1500
_LONGEST_LABEL = 36


def _whole_numbers() -> MaxNLocator:
    return MaxNLocator(7, integer=True, steps=[1, 2, 5, 10])


def _lines(axes: Axes, chart: Lines) -> None:
    for name, values in chart.series.items():
        with_gaps = [float("nan") if value is None else value for value in values]
        axes.plot(with_gaps, label=name, marker=".", markersize=4)
    ticks = range(0, len(chart.lists), len(chart.lists) // 8 + 1)
    axes.set_xticks(ticks, [chart.lists[at] for at in ticks])
    axes.yaxis.set_major_locator(_whole_numbers())
    axes.ticklabel_format(axis="y", style="plain", useOffset=False)
    if chart.from_zero:
        axes.update_datalim([(0, 0)])
        axes.autoscale_view()
        axes.set_ylim(bottom=0)
    axes.set_ylabel(chart.axis)


def _shortened(label: str) -> str:
    if len(label) <= _LONGEST_LABEL:
        return one_line(label)
    return f"…{one_line(label)[-_LONGEST_LABEL:]}"


def _intervals(axes: Axes, chart: Intervals) -> None:
    labels, values, margins = zip(*chart.rows, strict=True)
    axes.axvline(0, color=_GREY, linewidth=1)
    if None not in margins:
        axes.errorbar(values, range(len(values)), xerr=margins, fmt="o", capsize=3)
    else:
        bars = axes.barh(range(len(values)), values, 0.6, color=[_RED if value < 0 else _BLUE for value in values])
        axes.bar_label(bars, fmt="{:+,.0f}", padding=3)
        axes.use_sticky_edges = False
        axes.margins(x=0.18)
        axes.xaxis.set_major_locator(_whole_numbers())
        axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.set_yticks(range(len(values)), [_shortened(label) for label in labels])
    axes.set(xlabel=chart.axis, ylim=(len(values) - 0.5, -0.5))


def _scatter(axes: Axes, chart: Scatter) -> None:
    axes.axhline(0, color=_GREY, linewidth=1)
    every = sum(map(len, chart.series.values())) // _MOST_DOTS + 1
    for (name, dots), colour, marker in zip(chart.series.items(), ("#aaaaaa", _BLUE, _RED), "o^v", strict=True):
        if dots:
            x, y = zip(*dots[::every], strict=True)
            label = f"{name} (1 in {every})" if every > 1 else name
            axes.plot(x, y, marker, color=colour, markersize=4, label=label)
    axes.set(xlabel=chart.x_axis, ylabel=chart.y_axis)


def _histogram(axes: Axes, chart: Histogram) -> None:
    axes.hist(chart.ratings, range(min(chart.ratings) // 100 * 100, max(chart.ratings) + 101, 100), rwidth=0.92)
    axes.yaxis.set_major_locator(_whole_numbers())
    axes.set(xlabel=chart.axis, ylabel="Players")


def svg(chart: Chart, name: str) -> Markup:
    """`name` keeps the ids of one page's charts apart."""
    style: dict[Any, Any] = {
        "svg.fonttype": "none",
        "svg.hashsalt": name,
        "text.parse_math": False,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.grid": True,
        "axes.axisbelow": True,
        "grid.color": "#e8e8e8",
        "font.size": 9,
    }
    text = io.StringIO()
    with rc_context(style), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # The browser draws the text, in its own fonts.
        height = 0.9 + 0.3 * len(chart.rows) if isinstance(chart, Intervals) else 3.0
        figure = Figure((8, height), layout="constrained")
        axes = figure.add_subplot()
        axes.set_prop_cycle(color=[_BLUE, _RED, _GREEN])
        match chart:
            case Lines():
                _lines(axes, chart)
            case Intervals():
                _intervals(axes, chart)
            case Scatter():
                _scatter(axes, chart)
            case Histogram():
                _histogram(axes, chart)
        if isinstance(chart, Lines | Scatter) and len(chart.series) > 1:
            figure.legend(loc="outside upper center", ncols=4, frameon=False)
        figure.savefig(text, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))
    drawn = text.getvalue()
    return Markup(drawn[drawn.index("<svg") :])
