"""The lists, and the ratings that were given."""
