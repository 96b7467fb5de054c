"""Finding, showing, editing, merging and erasing players."""
