"""Users' files, read as people really save them. What cannot be read for certain is asked about, or refused."""

from umpire_ai.files.documents import read_toml
from umpire_ai.files.headers import Column, Layout
from umpire_ai.files.inquiry import Inquiry
from umpire_ai.files.tables import Row, Table, read_table
from umpire_ai.files.text import read_text
from umpire_ai.files.words import fold, named, quoted, suggestion, whole_number

__all__ = [
    "Column",
    "Inquiry",
    "Layout",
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
