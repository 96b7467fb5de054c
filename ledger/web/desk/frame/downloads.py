"""Sending a file that is made on the spot."""

from collections.abc import Callable
from tempfile import TemporaryFile
from typing import BinaryIO

from flask import send_file
from werkzeug import Response


def download(name: str, write: Callable[[BinaryIO], object]) -> Response:
    """It may be large, so it waits in a private file, which goes once it is sent."""
    stream = TemporaryFile()  # noqa: SIM115
    try:
        write(stream)
    except BaseException:
        stream.close()
        raise
    stream.seek(0)
    return send_file(stream, "application/octet-stream", as_attachment=True, download_name=name)
