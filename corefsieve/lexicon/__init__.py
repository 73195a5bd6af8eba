"""What words say: pronouns, names, gender, animacy and WordNet classes."""
