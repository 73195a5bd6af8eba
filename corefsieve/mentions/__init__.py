"""Which spans refer, and their attributes."""
