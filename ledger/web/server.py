"""The HTTP server."""

import logging
from typing import Any
from wsgiref.types import WSGIApplication

from waitress import create_server

from ledger.web.app import UPLOAD_MEGABYTES


def web_server(application: WSGIApplication, **where: Any) -> Any:
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # A queue is no fault.
    largest = 2 * UPLOAD_MEGABYTES * 2**20  # Over the application's limit, so that a file just too large gets its page.
    return create_server(
        application, ident="elobook", threads=8, connection_limit=400, max_request_body_size=largest, **where
    )
