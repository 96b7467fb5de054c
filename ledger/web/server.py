"""The HTTP server."""

import logging
from typing import Any
from wsgiref.types import WSGIApplication

from waitress import create_server

from ledger.web.desk.frame.upload_limit import UPLOAD_BYTES

LOOPBACK = ("127.0.0.1", "::1", "localhost")


def trusting_a_proxy(host: str) -> dict[str, str]:
    """The settings that believe a proxy on this machine, which connects from the address that it connects to."""
    peer_by_host = {"0.0.0.0": "127.0.0.1", "::": "::1"} | dict.fromkeys(LOOPBACK, "*")  # Only it can reach loopback.
    return {"trusted_proxy": peer_by_host.get(host, host), "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto"}


def web_server(application: WSGIApplication, **where: Any) -> Any:
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # A queue is no fault.
    largest = 2 * UPLOAD_BYTES  # Over the application's limit, so that a file just too large gets its page.
    return create_server(
        application, ident="elobook", threads=8, connection_limit=400, max_request_body_size=largest, **where
    )
