"""The growing clusters, and the indexes that find candidates among them."""
