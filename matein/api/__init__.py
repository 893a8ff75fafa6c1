"""The REST API and its web page."""
