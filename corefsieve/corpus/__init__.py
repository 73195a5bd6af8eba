"""Many documents: reading them as a stream, workers, and resuming. See `runner.Job`."""
