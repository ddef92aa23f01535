"""A hand and a clip as a MuJoCo model and a reference motion."""
