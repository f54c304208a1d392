"""Reading the card lists that people bring."""
