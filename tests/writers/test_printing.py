"""The HTML list as a browser prints it."""

import shutil
import subprocess

import pytest


def run(*command):
    return subprocess.run(command, check=True, capture_output=True, encoding="utf-8", timeout=120).stdout


@pytest.mark.skipif(not (shutil.which("chromium") and shutil.which("pdftotext")), reason="needs Chromium and Poppler")
def test_every_column_fits_a4_and_each_sheet_has_the_header(bare):
    bare("init")
    rows = (
        f'N{at:08},"Vantongeren, Maja",高見沢 蓮,WGM,{"JPN" if at % 2 else "NED"},Quay Chess Club {at},{2000 - at},yes'
        for at in range(90)
    )
    bare.players("\n".join(["id,name,native_name,title,federation,club,rating,inactive", *rows]))
    bare("publish 2026-01")
    bare("list --output wall.html")
    flags = "--headless", "--no-sandbox", "--no-pdf-header-footer", f"--user-data-dir={bare.folder / 'profile'}"
    run("chromium", *flags, f"--print-to-pdf={bare.folder / 'wall.pdf'}", (bare.folder / "wall.html").as_uri())
    assert "(A4)" in run("pdfinfo", "wall.pdf")
    sheets = run("pdftotext", "-layout", "wall.pdf", "-").split("\f")[:-1]
    assert 2 <= len(sheets) <= 3
    assert all("Rating" in sheet for sheet in sheets)
    assert ["".join(sheets).count(word) for word in ("Vantongeren,", "inactive")] == [90, 90]
