"""A page as its reader meets it, and a visitor who follows links and fills in forms."""

import re
from html.parser import HTMLParser

import lxml.html
from werkzeug.datastructures import MultiDict

PASSWORD = "a long pass phrase"
_BLOCKS = {"p", "li", "tr", "td", "th", "h1", "h2", "h3", "small", "label", "option", "summary", "text", "title"}
_BLOCKS |= {"dt", "dd"}


class Page(HTMLParser):
    def __init__(self, html, status=200, url=""):
        super().__init__()
        self.html, self.status, self.url = html, status, url
        self.tags, self.forms, self.rows = [], [], []
        self._text, self._row_start = [], 0
        self.feed(html)
        self.text = " ".join("".join(self._text).split())

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self.tags.append((tag, attrs))
        self._text.append(" " * (tag in _BLOCKS))
        if tag == "tr":
            self._row_start = len(self._text)
        elif tag == "form":
            self.forms.append((attrs.get("action") or self.url, attrs.get("method", "get"), {}))
        elif tag == "input" and attrs.get("type") not in ("file", "radio", "checkbox"):
            self.forms[-1][2].setdefault(attrs["name"], []).append(attrs.get("value") or "")

    def handle_endtag(self, tag):
        self._text.append(" " * (tag in _BLOCKS))
        if tag == "tr":
            self.rows.append(" ".join("".join(self._text[self._row_start :]).split()))

    def handle_data(self, data):
        self._text.append(data)

    @property
    def addresses(self):
        return [attrs[key] for _, attrs in self.tags for key in ("href", "src", "action") if key in attrs]

    def row(self, part):
        return next(row for row in self.rows if part in row)

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return f"<{self.status} {self.url}: {self.text}>"


def _without_tickets(address):
    return re.sub(r"&?\b(said|typed)=[\w-]+", "", address).rstrip("?")


class Visitor:
    def __init__(self, app, address="127.0.0.1"):
        self.client = app.test_client()
        self.client.environ_base["REMOTE_ADDR"] = address

    def _open(self, url, **how):
        response = self.client.open(url, follow_redirects=True, **how)
        return Page(response.text, response.status_code, _without_tickets(response.request.full_path))

    def get(self, url, status=200, **headers):
        page = self._open(url, headers=headers)
        assert page.status == status, page
        return page

    def json(self, url, status=200):
        response = self.client.get(url)
        assert (response.status_code, response.mimetype) == (status, "application/json"), response.text
        return response.json

    def submit(self, page, ending, status=200, /, **typed):
        """Sends the page's first form whose address ends so, with what it holds and what is typed."""
        action, method, held = next(form for form in page.forms if form[0].partition("#")[0].endswith(ending))
        sent = {"data" if method == "post" else "query_string": held | typed}
        after = self._open(action if method == "post" else action.partition("?")[0], method=method.upper(), **sent)
        assert after.status == status, after
        return after

    def press(self, page, label, status=200, /, **typed):
        """As a browser would: the first button with these words sends its form, with all that the form holds."""
        document = lxml.html.fromstring(page.html)
        button = next(button for button in document.iter("button") if label in button.text_content())
        form = (
            document.get_element_by_id(button.get("form")) if button.get("form") else button.xpath("ancestor::form")[0]
        )
        held = MultiDict(form.form_values())
        for name, value in typed.items():
            held.setlist(name, value if isinstance(value, list) else [value])
        if button.get("name"):
            held.add(button.get("name"), button.get("value"))
        after = self._open(button.get("formaction") or form.action, method="POST", data=held)
        assert status in (after.status, None), after
        return after

    def log_in(self, name, password=PASSWORD, status=200):
        return self.submit(self.get("/desk/login"), "/login", status, name=name, password=password)

    def post(self, url, **data):
        """With a good token, but not from any form that the desk offered."""
        token = self.get("/desk/login").forms[-1][2]["csrf_token"]
        return self.client.post(url, data={"csrf_token": token} | data)


def crawl(visitor, *starts):
    """Every page that links lead to, without changing the language or the filters."""
    waiting, found = list(starts), {}
    while waiting:
        url = waiting.pop()
        if url not in found:
            found[url] = page = visitor.get(url)
            links = (attrs["href"].partition("#")[0] for tag, attrs in page.tags if tag == "a")
            waiting += [each for each in links if each and not re.search("lang=|format=|/files/|corrects=", each)]
    return found
