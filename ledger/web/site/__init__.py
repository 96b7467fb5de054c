"""The public pages as files, for any host or folder."""
