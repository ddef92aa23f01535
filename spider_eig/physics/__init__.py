"""Batched simulators behind one interface."""
