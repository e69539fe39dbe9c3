"""What the Celery workers do: organise, save, sync, learn and file."""
