"""Recordings of a human hand and the objects that it moves."""
