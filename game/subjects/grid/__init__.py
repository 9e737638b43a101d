"""Searches and mazes on a grid."""
