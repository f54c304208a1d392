"""Views turned into Discord messages, and their delivery."""
