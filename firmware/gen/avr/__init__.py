"""Generators of AVR assembly."""
