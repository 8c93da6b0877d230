"""The 8051 and its variants."""
