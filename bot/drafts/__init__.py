"""Running a draft: lobby, moves, bots, clocks and undo."""
