"""Draft nights: schedules, pods, pairings and standings."""
