"""What every subject stands on: timelines, the player, documents and stored files."""
