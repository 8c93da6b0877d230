"""The MSP430 and its variants."""
