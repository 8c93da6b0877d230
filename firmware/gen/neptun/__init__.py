"""Field kernels and curve constants for Neptun."""
