"""`neural` and `neural-large`: a tuned encoder reads the rules' answers, and revises them.

The large one is the first nine layers of RoBERTa, each with small changes. RoBERTa was chosen over
ModernBERT since, before any tuning, its attention finds more antecedents and costs less. The small
one is MiniLM, with every layer tuned to give the large one's answers.
"""
