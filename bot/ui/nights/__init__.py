"""Draft nights in Discord: their messages, threads and events, and what keeps them on time."""
