"""What the command line and the web can do: one use case a file, each owning its transaction."""
