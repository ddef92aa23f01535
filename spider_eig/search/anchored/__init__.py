"""The `anchored` recipe: search for grasps that are fixed to the object."""
