"""What the formats that open packs share: planning, collation, passing, and bots' taste."""
