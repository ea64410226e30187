"""What an exercise is, and how its file is found, read and run."""
