"""The parts of the lexicon builder, one for each family of tables."""
