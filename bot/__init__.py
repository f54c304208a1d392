"""Draftnight: a Discord bot that runs card drafts in chat."""
