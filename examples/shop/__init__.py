"""Seeded traffic for an imaginary tea shop, with the true figures of what was generated."""
