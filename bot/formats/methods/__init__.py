"""The Methods of Drafting: one module for each, and the whole game that plays nine of them."""
