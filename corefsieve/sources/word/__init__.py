"""Word files. Needs the `documents` extra."""
