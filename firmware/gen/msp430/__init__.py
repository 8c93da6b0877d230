"""Generators of MSP430 assembly."""
