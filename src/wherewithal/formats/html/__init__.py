"""Results as HTML, for the report and for the pages of the service."""
