"""Training `neural` and `neural-large`, which needs PyTorch."""
