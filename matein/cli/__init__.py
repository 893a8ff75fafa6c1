"""The `matein` command."""
