"""Deck legality, suggestions and exports. Pure: no I/O."""
