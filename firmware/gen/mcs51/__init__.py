"""Generators of 8051 assembly."""
