"""Speed, memory and crash measurements. See docs/performance.md."""
