"""Plain data: annotated input, tokens, sentences, mentions and links."""
