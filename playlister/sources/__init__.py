"""A client for each outside service, and the readers of export files."""
