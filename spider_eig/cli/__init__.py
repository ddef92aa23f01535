"""The commands: thin layers over the Python API, importing heavy libraries only when run."""
