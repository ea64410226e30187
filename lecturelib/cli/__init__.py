"""The `lecturelib` command."""

import atexit
import gc

# Searching the libraries' objects for garbage, as they load and at exit, slows every command.
gc.set_threshold(100_000)
atexit.register(gc.freeze)
