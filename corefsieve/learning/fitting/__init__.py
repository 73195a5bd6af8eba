"""Fitting a scheme's weights and confidences to annotated documents."""
