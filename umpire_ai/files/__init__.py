"""Users' files, read as people really save them. Whatever cannot be read for certain raises DataError."""

from umpire_ai.files.documents import read_toml
from umpire_ai.files.tables import Column, Row, Table, read_table
from umpire_ai.files.text import read_text
from umpire_ai.files.words import fold, named, quoted, suggestion, whole_number

__all__ = [
    "Column",
    "Row",
    "Table",
    "fold",
    "named",
    "quoted",
    "read_table",
    "read_text",
    "read_toml",
    "suggestion",
    "whole_number",
]
