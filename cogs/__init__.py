"""Slash commands. Every module here with a `setup` is loaded."""
