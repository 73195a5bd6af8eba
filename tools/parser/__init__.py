"""Training the built-in parser."""
