"""The HTTP server."""

import socket
import threading
from http.client import HTTPConnection

import pytest

from ledger.web.server import trusting_a_proxy, web_server


def who_asks(environ, start_response):
    start_response("200 OK", [])
    return [f"{environ['wsgi.url_scheme']} {environ['REMOTE_ADDR']}".encode()]


@pytest.mark.parametrize(("host", "family"), [("127.0.0.1", socket.AF_INET), ("::1", socket.AF_INET6)])
def test_a_proxy_on_either_loopback_address_is_believed(host, family):
    try:
        listener = socket.create_server((host, 0), family=family)
    except OSError:
        pytest.skip(f"This machine has no {host}")
    server = web_server(who_asks, sockets=[listener], **trusting_a_proxy(host))
    threading.Thread(target=server.run, daemon=True).start()
    proxy = HTTPConnection(host, listener.getsockname()[1])
    proxy.request("GET", "/", headers={"X-Forwarded-For": "192.0.2.1, 192.0.2.7", "X-Forwarded-Proto": "https"})
    assert proxy.getresponse().read() == b"https 192.0.2.7"  # The visitor may have made up the first address.
    proxy.close()
    server.close()
