"""The desktop. Only this folder uses pygame, Pillow, threads or processes."""
