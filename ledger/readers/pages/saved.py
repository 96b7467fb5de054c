"""A web page as a browser saves it: alone or in an archive, and in the charset that it declares."""

import codecs
import re
from dataclasses import replace

import webencodings

from ledger.readers.context import Context
from ledger.readers.files.kinds import text_of_file

_START = 20_000  # The bytes that are looked at.
_MARKUP = re.compile(rb"\s*<")
_CHARSET = re.compile(rb"""<(?:meta\b[^<>]*?charset|\?xml\b[^<>]*?encoding) ?= ?["']?([-\w]+)""", re.IGNORECASE)
_ARCHIVE = re.compile(rb"(?:[-\w]+:.*\n|[ \t].*\n){0,30}?Content-Type: ?multipart/related", re.IGNORECASE)
_BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def text_as_declared(data: bytes, context: Context) -> str:
    """Any file's text. That of a web archive (.mht) is its page."""
    charset = ""
    if _ARCHIVE.match(data[:_START]):
        data, charset = _page_in_archive(data)
    if not charset and _MARKUP.match(data) and (declared := _CHARSET.search(data[:_START])):
        charset = declared[1].decode()
    if charset and not context.options.encoding and _is_still_in(charset, data):
        context = replace(context, options=replace(context.options, encoding=charset))
    return text_of_file(data, context)


def _page_in_archive(data: bytes) -> tuple[bytes, str]:
    """The page and its charset, or the whole archive if it has no page."""
    from email import message_from_bytes  # Slow to import, and seldom needed.

    for part in message_from_bytes(data).walk():
        page = part.get_payload(decode=True)
        if part.get_content_type() == "text/html" and isinstance(page, bytes):
            return page, part.get_content_charset("")
    return data, ""


def _is_still_in(charset: str, data: bytes) -> bool:
    """An editor that saves a page in another encoding leaves the declaration as it was."""
    encoding = webencodings.lookup(charset)
    if encoding is None or encoding.name.startswith("utf") or data.startswith(_BYTE_ORDER_MARKS):
        return False
    if not data.isascii() and _decodes(data, webencodings.UTF8):
        return False
    return _decodes(data, encoding)


def _decodes(data: bytes, encoding: webencodings.Encoding) -> bool:
    try:
        encoding.codec_info.decode(data)
    except UnicodeError:
        return False
    return True
