"""The rules and the generators. Nothing here knows about time or pixels."""
