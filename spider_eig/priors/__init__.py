"""Human posture corpora and the principal components fitted to them."""
