"""The parts that every subject's scene is built from."""
