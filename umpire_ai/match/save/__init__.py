"""The save file: its SQLite tables, its records, and keeping it in step with the match. See docs/saves.md."""
