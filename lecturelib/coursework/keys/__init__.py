"""An exercise's drawn data, the key for them, and the verdict on an answer."""
