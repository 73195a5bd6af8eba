"""PDF files. Needs the `documents` extra."""
