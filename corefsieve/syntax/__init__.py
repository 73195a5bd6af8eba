"""Text or annotated input to a parsed Document."""
