"""Making the two neural models that ship."""
