"""Jobs, tasks and results in Redis."""
