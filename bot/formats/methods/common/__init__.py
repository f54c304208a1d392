"""What the methods share: phases, mechanics, scoring and bots."""
