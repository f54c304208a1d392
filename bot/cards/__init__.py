"""Where cards come from: built-in sets, list readers and card services."""
