"""Saved web pages, as sheets for the readers of tables. Nothing that a page links to is fetched."""
