"""The desk behind nginx, set up as the manual says."""

import re
import shutil
import socket
import ssl
import subprocess
import time
from contextlib import closing, contextmanager
from http.client import HTTPSConnection
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import pytest
from playwright.sync_api import expect

from ledger.web.desk.frame.upload_limit import UPLOAD_BYTES
from tests.web.browsing import HOST_NAME, enter_a_game, follow, log_in, press, serving, upload
from tests.web.reading import PASSWORD, Page

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
pytestmark = pytest.mark.skipif(not NGINX or not shutil.which("openssl"), reason="It needs nginx and openssl")

MANUAL = Path(__file__).parents[2] / "docs/web.md"
# One process, of this user, that writes only in its own folder.
AROUND_THE_SERVER_BLOCK = """
daemon off; master_process off; pid nginx.pid;
events {}
http {
    access_log off;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; scgi_temp_path scgi; uwsgi_temp_path uwsgi;
    include server.conf;
}
"""
NEW_CERTIFICATE = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout privkey.pem"
NEW_CERTIFICATE += f" -out fullchain.pem -subj /CN={HOST_NAME} -addext subjectAltName=IP:127.0.0.1"


def server_block(folder, port, upstream):
    """The manual's, with only its ports and the place of its certificate changed."""
    block = re.search("```nginx\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1]
    block = block.replace("listen 443", f"listen 127.0.0.1:{port}")
    block = block.replace("http://127.0.0.1:8000", upstream.removesuffix("/"))
    block = block.replace(f"/etc/letsencrypt/live/{HOST_NAME}", str(folder))
    assert block.count("listen") == block.count(f"127.0.0.1:{port} ") == block.count(upstream.removesuffix("/")) == 1
    return block


@contextmanager
def proxying(folder, upstream):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    subprocess.run(NEW_CERTIFICATE.split(), cwd=folder, check=True, capture_output=True)
    (folder / "server.conf").write_text(server_block(folder, port, upstream))
    (folder / "nginx.conf").write_text(AROUND_THE_SERVER_BLOCK)
    with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
        try:
            while not (folder / "nginx.pid").exists():  # It is written once nginx listens.
                assert nginx.poll() is None
                time.sleep(0.01)
            yield f"https://{HOST_NAME}:{port}/"
        finally:
            nginx.terminate()


def try_login(folder, address, visitor, password, **headers):
    """From the address `visitor`, which a browser cannot choose. Gives the status, and where it leads."""
    port = urlsplit(address).port
    trust = ssl.create_default_context(cafile=folder / "fullchain.pem")
    headers = {"Host": f"{HOST_NAME}:{port}", "Referer": address} | headers
    with closing(HTTPSConnection("127.0.0.1", port, source_address=(visitor, 0), context=trust)) as connection:
        connection.request("GET", "/desk/login", headers=headers)
        response = connection.getresponse()
        token = Page(response.read().decode()).forms[-1][2]["csrf_token"][0]
        headers["Cookie"] = response.getheader("Set-Cookie").partition(";")[0]
        headers["Content-Type"] = "application/x-www-form-urlencoded"
        form = urlencode({"csrf_token": token, "name": "olga", "password": password})
        connection.request("POST", "/desk/login", form, headers)
        response = connection.getresponse()
        return response.status, response.getheader("Location")


def upload_of_size(tab, report, size):
    """One game, and a comment that makes up the size."""
    tags = '[Event "Mill Cup"]\n[Date "2026.02.21"]\n[White "Birch, Bo"]\n[Black "Dogwood, Di"]\n[Result "1-0"]\n'
    report.write_text(f"{tags}\n1. e4 {{{'x' * size}}} 1-0\n")
    upload(tab, report)


def test_the_desk_works_behind_the_manuals_nginx(tangled, servers, new_tab):
    folder = tangled.folder
    address = servers.enter_context(proxying(folder, servers.enter_context(serving(tangled.db, "--behind-proxy"))))
    tab = new_tab(address, refusals=[413], ignore_https_errors=True)  # It fails if a redirect leaves this address.
    log_in(tab, "olga")
    assert [(cookie["secure"], cookie["httpOnly"]) for cookie in tab.context.cookies()] == [(True, True)]

    enter_a_game(tab, "2026-02-14", "Mo Maple", "007")
    expect(tab.get_by_role("row", name="1656")).to_contain_text("1671")  # 1656 beats 1827: 20 × 0.73.

    upload_of_size(tab, folder / "cup.pgn", UPLOAD_BYTES - 10_000)
    press(tab, "Save the games")
    expect(tab.get_by_role("status")).to_have_text("The games are in the ledger.")
    upload_of_size(
        tab, folder / "cup.pgn", UPLOAD_BYTES - 200
    )  # The page lets it go, but with the form it is too much.
    expect(tab.get_by_role("heading", level=1)).to_have_text("The upload is over 20 MB")

    tab.goto("desk/games/1.1")
    tab.get_by_label("Result").select_option(label="Black won")
    press(tab, "See the effect")
    tab.get_by_label("Reason").fill("Bo won")
    press(tab, "Confirm")
    expect(tab.get_by_role("status")).to_contain_text("List 2026-02 was revised")

    tab.goto("desk/backups")
    with tab.expect_download() as download:
        follow(tab, "Download a backup")
    assert tangled.at(download.value.path()).ratings() == tangled.ratings()

    press(tab, "Log out")
    tab.goto("desk")  # The server itself adds the slash.
    expect(tab).to_have_url(f"{address}desk/login")

    assert try_login(folder, address, "127.0.0.2", PASSWORD, Referer=f"https://{HOST_NAME}/") == (400, None)
    for number in range(10):
        made_up = {"X-Forwarded-For": f"192.0.2.{number}"}
        assert try_login(folder, address, "127.0.0.2", "a wrong guess", **made_up) == (400, None)
    assert try_login(folder, address, "127.0.0.2", PASSWORD) == (429, None)
    assert try_login(folder, address, "127.0.0.3", PASSWORD) == (303, "/desk/")
