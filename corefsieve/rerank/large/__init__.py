"""`neural-large`: a tuned encoder that reads the rules' answers, and revises them.

It is the first nine layers of RoBERTa, with small changes to the last three. RoBERTa was chosen
over ModernBERT since, before any tuning, its attention finds more antecedents and costs less.
"""
