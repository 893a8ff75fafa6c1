"""The generic search core. It knows no chess."""
