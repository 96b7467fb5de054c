"""What the static site shows, and which of its pages are still true."""
