"""Results: their measures, files, exports and pictures."""
