"""Job rows and pacing. Knows tasks by name only."""
