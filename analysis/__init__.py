"""Numerics only: tables in, results out. Knows nothing of Django or any music service."""
