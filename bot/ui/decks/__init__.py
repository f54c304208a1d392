"""The deck builder's screens."""
