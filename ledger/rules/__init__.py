"""The rating regulations: arrays in, arrays out; no clock, file or database."""
