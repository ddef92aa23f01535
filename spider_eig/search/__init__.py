"""The sampling optimizer and the recipes built on it."""
