"""What is learnt by fitting again and again: to simulated, redrawn or shuffled rows."""
