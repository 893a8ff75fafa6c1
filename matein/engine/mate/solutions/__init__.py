"""What can be attached to a verdict: the whole solution, and the proof."""
