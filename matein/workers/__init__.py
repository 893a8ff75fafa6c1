"""The job store in Redis and the workers that empty it."""
