"""Vega-Lite specifications. They read the rows that report.py makes."""

from collections.abc import Mapping, Sequence
from typing import Any

import vl_convert

Spec = dict[str, Any]

# Okabe and Ito's colours, which stay apart for colour-blind readers.
_COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"]
_APART = {"labelOverlap": "greedy", "labelSeparation": 4}
STYLE = {
    # The library carries the first font, so that an image is the same on every machine.
    "font": "Liberation Sans, Arial, sans-serif",
    "view": {"stroke": None},
    "range": {"category": _COLOURS},
    "axis": {"gridColor": "#e8e8e8", "labelFontSize": 12, "titleFontSize": 12},
    "legend": {
        "orient": "top",
        "labelFontSize": 12,
        "title": None,
        "labelLimit": 260,
        "layout": {"top": {"direction": "vertical", "margin": 4}},
    },
    "title": {"anchor": "start", "fontSize": 15, "subtitleFontSize": 12},
}
_ROOM_FOR_LABELS = 170
# From the smallest signature up, the points that no earlier one beats.
_PARETO_FRONT = [
    {
        "window": [{"op": "min", "field": "verify", "as": "fastest_so_far"}],
        "sort": [{"field": "signature"}, {"field": "verify"}],
        "frame": [None, 0],
        "ignorePeers": True,
    },
    {"filter": "datum.verify == datum.fastest_so_far"},
]

# A label at the height of the one before it would print over that one.
_CLEAR_OF_THE_LAST = [
    {"window": [{"op": "lag", "field": "verify", "as": "last"}], "sort": [{"field": "signature"}]},
    {"filter": "!datum.last || datum.verify < 0.85 * datum.last"},
]


def linear(field: str, title: str, number_format: str = "~s") -> Spec:
    axis = {"format": number_format, "tickCount": 5, **_APART}
    return {
        "field": field,
        "type": "quantitative",
        "title": title,
        "axis": axis,
        "scale": {"nice": False},
    }


def logarithmic(field: str, title: str) -> Spec:
    ticks = [step * 10**power for power in range(1, 12) for step in (1, 2, 3, 5)]
    return linear(field, f"{title} (log scale)") | {
        "scale": {"type": "log", "nice": False, "padding": 14},
        "axis": {"values": ticks, "labelExpr": "format(datum.value, '~s')", **_APART},
    }


def _tooltip(*names: str, amounts: Sequence[str]) -> list[Spec]:
    return [{"field": name} for name in names] + [{"field": a, "format": ","} for a in amounts]


def size_against_time(rows: Sequence[Mapping[str, object]]) -> Spec:
    statuses = {
        "domain": ["approved", "rfc", "draft", "research"],
        "range": ["circle", "square", "diamond", "cross"],
    }
    if any(row["status"] == "outside" for row in rows):
        statuses["domain"].append("outside")
        statuses["range"].append("triangle-up")
    points = {
        "mark": {"type": "point", "filled": True, "size": 55, "opacity": 0.75},
        "encoding": {
            "color": {"field": "family"},
            "shape": {"field": "status", "scale": statuses},
            "tooltip": _tooltip(
                "variant", "source", "status", "bits", amounts=["signature", "verify"]
            ),
        },
    }
    label = {"type": "text", "align": "right", "dx": -7, "dy": 7, "fontSize": 11}
    front = {
        "transform": _PARETO_FRONT,
        "layer": [
            {
                "mark": {
                    "type": "line",
                    "interpolate": "step-after",
                    "color": "#555",
                    "strokeWidth": 1,
                }
            },
            {"mark": {"type": "point", "size": 130, "color": "#222", "strokeWidth": 1}},
            {
                "mark": label,
                "transform": _CLEAR_OF_THE_LAST,
                "encoding": {"text": {"field": "variant"}},
            },
        ],
    }
    sizes = logarithmic("signature", "Signature, bytes")
    sizes["scale"]["padding"] = _ROOM_FOR_LABELS
    return {
        "config": STYLE,
        "height": 380,
        "encoding": {"x": sizes, "y": logarithmic("verify", "Verification, mean cycles")},
        "layer": [points, front],
    }


def hashes(field: str, title: str) -> Spec:
    return {
        "config": STYLE,
        "height": {"step": 38, "for": "position"},
        "mark": "bar",
        "encoding": {
            "x": linear(field, title),
            "y": {
                "field": "hash",
                "title": None,
                "sort": {"field": field, "op": "min"},
                "axis": {"labelExpr": "split(datum.label, '\\n')", "labelOffset": -7},
            },
            "yOffset": {"field": "design"},
            "color": {"field": "design", "legend": {"columns": 2}},
            "tooltip": _tooltip("variant", "source", "status", "bits", amounts=[field]),
        },
    }


def life() -> Spec:
    return {
        "config": STYLE,
        "height": 300,
        "mark": {"type": "line", "strokeWidth": 1, "interpolate": "step"},
        "encoding": {
            "x": linear("index", "Signature's index", "d"),
            "y": logarithmic("cycles", "Signing, cycles"),
            "color": {"field": "series", "legend": {"columns": 1}},
            "tooltip": _tooltip("series", amounts=["index", "cycles"]),
        },
    }


def svg(
    spec: Spec, rows: Sequence[Mapping[str, object]], title: str, subtitle: Sequence[str]
) -> str:
    whole = {"data": {"values": rows}, "title": {"text": title, "subtitle": subtitle}, "width": 720}
    return vl_convert.vegalite_to_svg(spec | whole)


def script() -> str:
    """Vega, Vega-Lite and Vega-Embed in one piece, for a page that needs no network."""
    return vl_convert.javascript_bundle("window.vegaEmbed = vegaEmbed;")
