"""Generators of ARMv6-M assembly."""
