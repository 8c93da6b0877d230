"""The Cortex-M0+ and its variants."""
