"""The figures themselves: their data, their sliders, and what each setting shows."""
