"""Build-time generators of constants, kernels and build rules. They use the standard library alone."""
