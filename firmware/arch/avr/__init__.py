"""The ATmega128 and its variants."""
