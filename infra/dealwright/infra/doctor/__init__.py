"""Tries each configured connection the way its service would, and says how to mend it."""
