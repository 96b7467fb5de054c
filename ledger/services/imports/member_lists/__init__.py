"""The steps of importing member lists and rating lists."""
