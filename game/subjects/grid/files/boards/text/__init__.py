"""Boards written as text: drawings, tables and lists."""
