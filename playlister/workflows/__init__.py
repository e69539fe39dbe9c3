"""What the Celery workers do: organise and save."""
