"""Training `neural-large`, which needs PyTorch."""
