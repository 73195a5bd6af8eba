"""Text in which mentions give way to the names of their entities."""
