"""Reading a text: its events and its objects."""
