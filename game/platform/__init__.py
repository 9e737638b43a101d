"""The systems that Stepwell runs on, with a folder for each."""
