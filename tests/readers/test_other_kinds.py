"""What is not read is named, whichever command it is given to."""

import pytest

from tests.readers.reading import attempt, attempt_members, games, members, refusal, zipped

BINARY = bytes(range(256))
DBASE = b"\x03\x7e\x03\x07\x02\0\0\0\x41\0\x22\0" + bytes(20) + b"NAME\0\0\0\0\0\0\0C" + bytes(20) + b"\r Alder"
CSV = "date,white,black,result\n2026-03-07,{},Bo,1-0\n"
KINDS = [
    ("a.dbf", DBASE, "dBase"),
    ("a.zip", zipped({"a.docx/word/document.xml": "<w/>"}), "Word"),
    ("a.papi", b"\0\x01\0\0Standard Jet DB\0" + BINARY, "Papi"),
    ("a.txt", b"#EVENT DETAILS\r\n#EVENT CODE=QUAY26\r\n", "ECF"),
    ("a.ini", b"[Tournament Info]\r\nName=Open\r\n", "Swiss Perfect"),
    ("a.docx", zipped({"[Content_Types].xml": "", "word/document.xml": "<w/>"}), "Word"),
    ("a.odt", zipped({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": "<a/>"}), "word processor"),
    ("a.rtf", b"{\\rtf1 Ann}", "word processor"),
    ("a.numbers", zipped({"Index/Document.iwa": BINARY}), "Numbers"),
    ("a.pdf", b"%PDF-1.7\n", "PDF"),
    ("a.jpg", b"\xff\xd8\xff\xe0" + BINARY, "photo"),
    ("a.heic", b"\0\0\0\x18ftypheic" + BINARY, "photo"),
    ("a.webp", b"RIFF\n\x01\0\0WEBPVP8 " + BINARY, "photo"),
    ("a.url", b"[InternetShortcut]\r\nURL=results\r\n", "shortcut"),
    ("a.dat", BINARY, "neither text nor a spreadsheet"),
]


@pytest.mark.parametrize(("name", "data", "kind"), KINDS, ids=[name for name, _, _ in KINDS])
def test_a_kind_is_told_by_its_content(name, data, kind):
    for reading, _ in (attempt(data), attempt_members(data)):
        (problem,) = reading.problems
        assert problem.code == "kind-not-read"
        assert kind in problem.message


@pytest.mark.parametrize(
    ("name", "kind"), [("open.TUNx", "Swiss-Manager"), ("open.sco", "Swiss Perfect"), ("open.cbh", "ChessBase")]
)
def test_a_program_s_own_file_is_told_by_its_name(name, kind):
    reading, _ = attempt_members(BINARY, name)
    assert kind in reading.problems[0].message
    assert members("name\nAnn", name)[0].name == "Ann"


@pytest.mark.parametrize(
    ("name", "given", "saved_as"),
    [
        ("Müller", "cp850", "cp850"),
        ("Müller", "IBM437", "cp437"),
        ("Müller", "mac_roman", "mac_roman"),
        ("Müller", "utf-8-sig", "utf-8-sig"),
        ("Müller", "utf16", "utf-16"),
        ("Šimek", "latin-1", "cp1252"),
        ("髙橋", "Shift_JIS", "cp932"),
        ("髙橋", "shiftjis", "cp932"),
        ("髙橋", "cp932", "cp932"),
        ("김똠", "cp949", "cp949"),
    ],
)
def test_an_encoding_by_any_name_that_python_knows(name, given, saved_as):
    assert games(CSV.format(name).encode(saved_as), encoding=given) == [f"{name} 1-0 Bo"]


@pytest.mark.parametrize("given", ["klingon", "zlib", "rot13", "undefined", "a\0b"])
def test_what_is_no_encoding(given):
    assert "is not an encoding" in refusal(CSV.format("Ann"), encoding=given)
