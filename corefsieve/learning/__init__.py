"""Everything that fits: weights, confidences, schemes and re-rankers."""
