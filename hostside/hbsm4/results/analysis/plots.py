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
# A family has one colour in every plot, whichever others are there. XMSS's designs share its hue.
_FAMILIES = {"LMS, HSS": _COLOURS[0], "XMSS, XMSS^MT": _COLOURS[1], "Stateless": _COLOURS[2]}
_FAMILIES |= {"Outside": _COLOURS[3]}
_DESIGNS = {"LMS": _COLOURS[0], "XMSS ROBUST": _COLOURS[1]}
_DESIGNS |= {"XMSS SIMPLE": "#e89560", "XMSS SIMPLE+PRE": "#f5c8a8"}
# From the smallest signature up, the points that no earlier one beats.
_PARETO_FRONT = [
    {"filter": "datum.fits"},
    {
        "window": [{"op": "min", "field": "time", "as": "fastest_so_far"}],
        "sort": [{"field": "signature_bytes"}, {"field": "time"}],
        "frame": [None, 0],
        "ignorePeers": True,
    },
    {"filter": "datum.time == datum.fastest_so_far"},
]

# A label at the height of the one before it would print over that one.
_CLEAR_OF_THE_LAST = [
    {
        "window": [{"op": "lag", "field": "time", "as": "last"}],
        "sort": [{"field": "signature_bytes"}],
    },
    {"filter": "!datum.last || datum.time < 0.85 * datum.last"},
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
    ticks = [step * 10**power for power in range(-1, 12) for step in (1, 2, 3, 5)]
    return linear(field, f"{title} (log scale)") | {
        "scale": {"type": "log", "nice": False, "padding": 14},
        "axis": {
            "values": ticks,
            "labelExpr": "format(datum.value, datum.value < 1 ? '~g' : '~s')",
            **_APART,
        },
    }


def _tooltip(*names: str, amounts: Sequence[str]) -> list[Spec]:
    return [{"field": name} for name in names] + [{"field": a, "format": ","} for a in amounts]


def _coloured(field: str, colours: Mapping[str, str]) -> Spec:
    scale = {"domain": list(colours), "range": list(colours.values())}
    return {"field": field, "scale": scale, "legend": {"columns": 2}}


def size_against_time(time_title: str) -> Spec:
    """What does not fit is faint, and a user's own points are large triangles."""
    tooltip = [
        {"field": "name", "title": "Set"},
        {"field": "impl", "title": "Build"},
        {"field": "status", "title": "Status"},
        {"field": "security_bits", "title": "Security, bits"},
        {"field": "signature_bytes", "title": "Signature, bytes", "format": ","},
        {"field": "time", "title": time_title, "format": ".1f"},
    ]

    def unless(test: str, usual: object, otherwise: object) -> Spec:
        return {"condition": {"test": test, "value": otherwise}, "value": usual}

    points = {
        "mark": {"type": "point", "filled": True},
        "encoding": {
            "color": _coloured("family", _FAMILIES),
            "shape": unless("datum.mine", "circle", "triangle-up"),
            "size": unless("datum.mine", 55, 220),
            "opacity": unless("datum.fits || datum.mine", 0.13, 0.8),
            "tooltip": tooltip,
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
            {
                "mark": {"type": "point", "size": 130, "color": "#222", "strokeWidth": 1},
                "encoding": {"tooltip": tooltip},
            },
            {
                "mark": label,
                "transform": _CLEAR_OF_THE_LAST,
                "encoding": {"text": {"field": "variant"}},
            },
        ],
    }
    sizes = logarithmic("signature_bytes", "Signature, bytes")
    sizes["scale"]["padding"] = _ROOM_FOR_LABELS
    return {
        "config": STYLE,
        "height": 380,
        "encoding": {"x": sizes, "y": logarithmic("time", time_title)},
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
            "color": _coloured("design", _DESIGNS),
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
