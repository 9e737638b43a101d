"""The puzzles that come with Stepwell, and any puzzle as a line of text."""
