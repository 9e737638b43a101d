"""The screens: one for each subject, the home screen, and the frame that they share."""
