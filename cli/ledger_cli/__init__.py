"""The elobook command: parse, call a service, print."""
