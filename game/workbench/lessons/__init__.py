"""Lessons: pages in a card beside a live scene."""
