"""Lets in the browser that follows a one-time link, and nobody else: no other site, and no other user."""

import secrets
import threading
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug import Request, Response
from werkzeug.utils import redirect

from ledger.language import LANGUAGES, speaking
from ledger.messages import Phrase
from ledger.web.local.keys import Keys

_COOKIE = "elobook-key"
_SHUT = Phrase("This page opens only from a new link. Start elobook again on this computer to get one.")


class Gate:
    def __init__(self, keys: Keys, application: WSGIApplication) -> None:
        self._keys = keys
        self._application = application
        self._cookie = secrets.token_urlsafe()
        self._used_links: set[str] = set()
        self._lock = threading.Lock()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        answer = self._answer(Request(environ, populate_request=False, shallow=True))
        if answer is self._application:
            environ["SCRIPT_NAME"] = self._keys.prefix
            environ["PATH_INFO"] = environ["PATH_INFO"].removeprefix(self._keys.prefix)
        return answer(environ, start_response)

    def _answer(self, request: Request) -> WSGIApplication:
        top, _, path = request.path.removeprefix("/").partition("/")
        # Another site's page that points its own name at this computer still sends that name.
        is_for_us = request.headers.get("Host") == self._keys.host and _same(f"/{top}", self._keys.prefix)
        origin = f"http://{self._keys.host}"
        if not is_for_us or request.headers.get("Origin", origin) != origin:
            return _refusal(request)
        is_inside = _same(request.cookies.get(_COOKIE, ""), self._cookie)
        if path.startswith("enter/"):
            is_fresh = self._use_link(path.removeprefix("enter/"))
            return self._welcome() if is_fresh or is_inside else _refusal(request)
        return self._application if is_inside else _refusal(request)

    def _use_link(self, ticket: str) -> bool:
        link = self._keys.link_named_by(ticket)
        with self._lock:
            if not link or link in self._used_links:
                return False
            self._used_links.add(link)
            return True

    def _welcome(self) -> Response:
        response = redirect(f"{self._keys.prefix}/desk/", 303)
        response.set_cookie(_COOKIE, self._cookie, path=self._keys.prefix, httponly=True, samesite="Lax")
        response.cache_control.no_store = True
        return response


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())


def _refusal(request: Request) -> Response:
    with speaking(request.accept_languages.best_match(LANGUAGES, "en")):
        return Response(str(_SHUT), 403)
