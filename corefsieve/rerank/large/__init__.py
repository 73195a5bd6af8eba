"""`neural-large`: a tuned encoder that reads the rules' answers, and revises them."""
