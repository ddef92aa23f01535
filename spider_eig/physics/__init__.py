"""Batched rollouts behind one interface."""
