"""A Discord on the loopback interface, for the real bot to run against as its own process.

simcord cannot kill the bot in mid-move and has no rate limits. This can and has, but it models
only what a draft needs. Its limits are Discord's documented ones, or those that others observed.
"""
