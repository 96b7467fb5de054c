"""Lists and events written out, a format a file."""
