"""Runs one binary on eccvp and on a peer simulator, in turns, and prints the medians and their ratio."""
