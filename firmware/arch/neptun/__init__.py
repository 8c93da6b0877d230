"""Neptun, as the build sees it."""
