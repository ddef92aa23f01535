"""Robot hands: their models, import and kinematic retargeting."""
