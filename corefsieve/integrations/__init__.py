"""corefsieve inside other programs: spaCy, an HTTP service and retrieval frameworks."""
