"""Named, pure predicates. Each says whether a link between two mentions is still possible."""
