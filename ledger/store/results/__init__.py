"""Games, their events, and the files and imports that they came from."""
