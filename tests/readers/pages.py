"""Web pages as untidy as those of chess-results and Vega, with invented players."""

from html import escape

ENGLISH = [
    ("Organizer(s)", "Harbour CC"),
    ("Federation", "England ( ENG )"),
    ("Time control (Standard)", "90 minutes + 30 sec/move"),
    ("Location", '<a href="map">Quay 10+5</a>'),
    ("Number of rounds", "2"),
    ("Date", "2026/05/30 to 2026/06/01"),
    ("Rating-Ø / Average age", "1750 / 30"),
]
FLAG = '<div class="tn_ENG"></div>'
MENU = "<table><tr>" + '<td><a href="#">Rapid</a></td><td><img src="flag.gif" alt="ARM"></td>' * 40 + "</tr></table>"


def row(cells, tag="td"):
    return "<tr>" + "".join(f'<{tag} class="CR">{cell}</{tag}>' for cell in cells) + "</tr>\n"


def table(rows, attributes=""):
    """A row that is given as text is HTML already."""
    header, *others = rows
    lines = [cells if isinstance(cells, str) else row(cells) for cells in others]
    top = header if isinstance(header, str) else row(header, "th")
    return f"<table {attributes}>{top}{''.join(lines)}</table>\n"


def results(rows):
    return table(rows, 'class="CRs1" border="0"')


def link(name):
    return f'<a class="CRdb" href="tnr1.aspx?art=9&amp;snr=1">{escape(name)} </a>'


def chess_results(body, details=ENGLISH, name="Harbour Congress 2026"):
    links = [
        ("Tournament selection", '<b>Open</b>, <a href="#">Rapid 10+5</a>, <a href="#">Side event (Blitz)</a>'),
        ("Board Pairings", '<a href="#">Rd.1</a>, <a href="#">Rd.2</a>/2'),
    ]
    content = f"""<h3 class="CRmsg">Note: round 7 starts on 2026/01/01</h3>
        <div class="defaultDialog"><h2>{name} </h2>{table(details) if details else ""}
        <p class="CRsmall">Last update 07.07.2026 18:11:09, Creator/Last Upload: Harbour</p>{table(links)}</div>
        <div class="defaultDialog">{body}</div>"""
    for _ in range(4):
        content = f"<table><tr><td>{MENU}</td><td>&nbsp;</td></tr><tr><td>{content}</td><td>Login</td></tr></table>"
    return f"""<!DOCTYPE html><html><head><title>Chess-Results Server</title>
        <script>document.write("<table><tr><td>1 - 0</td></tr></table>")</script></head>
        <body><form><input type="hidden" value="{"x" * 9000}">{content}</form></body></html>""".encode()


def with_colour(name, is_white):
    square = "FarbewT" if is_white else "FarbesT"
    return f'<table><tr><td><div class="{square}"></div></td><td>{link(name)}</td></tr></table>'


def vega_player(number, name, title="-", rating=0):
    return f"""<div class="player-container"><div class="player-name-box2"><img src="f.png"><span>{escape(name)}</span>
        </div><div class="player-data-box"><div class="sort-num"> {number}</div><div class="title-box">
        <div class="title2 male">{title}</div></div><div class="rating">{rating}</div></div></div>"""


def vega_round(score, style, opponent):
    return f'<div class="res">{score}</div><div class="{style}">{opponent} </div>'


def vega(rows):
    top = "<title>Lantern Cup</title><h1>Lantern Quay</h1><h2>Lantern Cup</h2><h3>Tabellone</h3>"
    return f"<html>{top}{MENU}{table(rows)}</html>".encode()
