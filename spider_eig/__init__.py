"""Retarget human hand recordings to robot hands in MuJoCo."""
