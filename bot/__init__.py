"""Draftnight: a Discord bot that runs card drafts in chat."""

__version__ = "1.1.0"
