"""Computes the expected values of cases from their YAML, sharing no code with the library."""
