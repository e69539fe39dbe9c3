"""The database as a whole: its schema, backing it up and restoring it."""
