"""Classic search problems, one file each."""
