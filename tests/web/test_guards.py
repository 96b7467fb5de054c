"""Who may do what at the desk."""

import io
import re
import sys

import pytest

from ledger.web.desk.frame.upload_limit import UPLOAD_MEGABYTES
from tests.web.reading import PASSWORD, Visitor

# Written out, so that a new route is the officer's until somebody decides otherwise here.
FOR_ANYONE = {"/desk/login"}
FOR_ARBITERS = {"/desk/" + path for path in ("", "submissions", "night", "names", "upload", "logout", "password")} | {
    "/desk/submissions/1" + path for path in ("", "/files/1", "/check", "/correct", "/send", "/drop")
}
FOR_ARBITERS |= {"/desk/night/1", "/desk/night/1/keep"}


def desk_routes(app):
    routes = [
        (method, re.sub("<.*?>", "1", rule.rule))
        for rule in app.url_map.iter_rules()
        if rule.rule.startswith("/desk")
        for method in rule.methods & {"GET", "POST", "PUT", "PATCH", "DELETE"}
    ]
    assert {url for _, url in routes} > FOR_ARBITERS | FOR_ANYONE
    return sorted(routes, key=lambda route: route[1] == "/desk/logout")


def attempt(visitor, method, url):
    return visitor.post(url) if method == "POST" else visitor.client.open(url, method=method)


def is_logged_in(visitor):
    return visitor.get("/desk/").url == "/desk/"


def test_every_desk_route_sends_a_stranger_to_the_login(app, reader):
    for method, url in desk_routes(app):
        if url not in FOR_ANYONE:
            response = attempt(reader, method, url)
            assert (response.status_code, response.location.partition("?")[0]) == (303, "/desk/login"), (method, url)


def test_every_desk_route_checks_the_role(app, arbiter, officer):
    for method, url in desk_routes(app):
        is_refused = attempt(arbiter, method, url).status_code == 403
        assert is_refused == (url not in FOR_ARBITERS | FOR_ANYONE), (method, url)
        assert attempt(officer, method, url).status_code in (200, 303, 400, 401, 404), (method, url)


def test_a_desk_route_that_names_no_role_is_the_officers(app, logged_in):
    app.add_url_rule("/desk/forgotten", view_func=lambda: "secret")
    logged_in("arno").get("/desk/forgotten", 403)
    assert "secret" in logged_in("olga").get("/desk/forgotten")


def test_every_form_needs_its_own_sessions_token(tangled, app, officer, reader):
    before, strangers = tangled("log"), reader.get("/desk/login").forms[-1][2]["csrf_token"]
    for url in (url for method, url in desk_routes(app) if method == "POST"):
        for data in ({}, {"csrf_token": strangers}):
            response = officer.client.post(url, data=data)
            assert (response.status_code, "The form had expired" in response.text) == (400, True), url
    assert tangled("log") == before


def test_a_wrong_name_and_a_wrong_password_get_the_same_answer(reader):
    assert reader.log_in("olga", "not her password", 400).text == reader.log_in("nobody", PASSWORD, 400).text
    assert not is_logged_in(reader)
    assert reader.log_in(" OLGA ").url == "/desk/"


def test_ten_failures_stop_an_address_but_not_the_others(app, reader):
    for _ in range(10):
        reader.log_in("olga", "a wrong guess", 400)
    assert "Too many attempts" in reader.log_in("olga", status=429)
    assert Visitor(app, "127.0.0.2").log_in("olga").url == "/desk/"


def test_thirty_failures_from_several_addresses_stop_a_name(app):
    for number in range(30):
        Visitor(app, f"127.0.1.{number}").log_in("olga", "a wrong guess", 400)
    Visitor(app).log_in("Olga", status=429)
    Visitor(app).log_in("arno")


def test_removing_a_user_ends_their_logins_even_if_the_name_comes_back(tangled, arbiter, officer):
    tangled("user remove arno")
    tangled("user add arno")
    assert (is_logged_in(arbiter), is_logged_in(officer)) == (False, True)


def test_a_new_password_from_the_command_line_ends_the_logins(tangled, arbiter, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"another pass phrase\n")))
    tangled("user password arno --password-stdin")
    assert not is_logged_in(arbiter)
    assert arbiter.log_in("arno", "another pass phrase").url == "/desk/"


def test_a_new_password_at_the_desk_ends_every_login(arbiter, logged_in):
    elsewhere, form, new = logged_in("arno"), arbiter.get("/desk/password"), "another pass phrase"
    for old, first, again, message in [
        ("wrong", new, new, "The present password is wrong"),
        (PASSWORD, new, new + "x", "differ"),
        (PASSWORD, "short", "short", "at least 10 characters."),
    ]:
        assert message in arbiter.submit(form, "/password", 400, password=old, new_password=first, password_again=again)
    assert "Log in again" in arbiter.submit(form, "/password", password=PASSWORD, new_password=new, password_again=new)
    assert (is_logged_in(arbiter), is_logged_in(elsewhere)) == (False, False)


def test_logging_out(arbiter):
    arbiter.submit(arbiter.get("/desk/"), "/logout")
    assert not is_logged_in(arbiter)


def test_accounts(desk, serve):
    assert desk.json("user list") == []
    password = desk("user add Olga --role officer").split("shown only now: ")[1].split()[0]
    assert desk.json("user list") == [{"name": "Olga", "role": "officer"}]
    assert "exists" in desk.refusal("user add olga")
    assert "no user" in desk.refusal("user remove arno")
    assert password not in str(desk.sql("SELECT * FROM users")) + desk("log")
    officer = Visitor(serve(desk))
    officer.log_in("olga", password)
    assert "nothing to publish" in officer.get("/desk/publish")


def test_each_ledger_has_its_own_secret_key(tangled, app, serve):
    other = tangled.at(tangled.folder / "other.db")
    other("init")
    assert len(app.secret_key) == 64
    assert serve(other).secret_key != app.secret_key == serve(tangled).secret_key


@pytest.mark.parametrize("is_https", [False, True])
def test_cookies_and_headers(tangled, serve, is_https):
    response = Visitor(serve(tangled, is_https=is_https)).client.get("/desk/login")
    flags = set(response.headers["Set-Cookie"].split("; "))
    assert {"HttpOnly", "SameSite=Lax"} <= flags
    assert ("Secure" in flags) == is_https
    assert response.headers["Cache-Control"] == "no-store"
    assert "script-src 'self'" in response.headers["Content-Security-Policy"]


def test_an_upload_over_the_limit_is_refused_and_not_kept(tangled, arbiter):
    large = io.BytesIO(b"x" * UPLOAD_MEGABYTES * 2**20), "large.csv"
    page = arbiter.submit(arbiter.get("/desk/upload"), "/upload", 413, files=large)
    assert "over 20 MB" in page and "Send fewer or smaller files" in page
    assert tangled.sql("SELECT * FROM uploads") == []
