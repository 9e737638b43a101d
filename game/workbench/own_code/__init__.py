"""What the scenes that run a user's code share: consent, the source, the check and the call."""
