"""The symbols that a counter may bear. The SVG picture, the browser and the data files' checks all use this table."""

# Strokes inside the unit frame, which is 20 by 12 about the origin.
SYMBOLS = {
    "infantry": "M-10-6L10 6M-10 6L10-6",
    "armour": "M-3.5-3H3.5A3 3 0 0 1 3.5 3H-3.5A3 3 0 0 1-3.5-3Z",
    "recce": "M-10 6L10-6",
    "anti-tank": "M-10 6L0-6L10 6",
    "artillery": "M-1.6 0A1.6 1.6 0 1 0 1.6 0A1.6 1.6 0 1 0-1.6 0M-.6 0A.6 .6 0 1 0 .6 0A.6 .6 0 1 0-.6 0",
    "anti-air": "M-10 6Q0-7 10 6",
    "engineer": "M-5 3V-2H5V3M0-2V3",
    "hq": "M-3 5V-4H4V0H-3",
    "observer": "M-4.5 4L0-4L4.5 4Z",
    "supply": "M-10 2.5H10",
    "medical": "M0-6V6M-10 0H10",
    "recovery": "M-4 0H4M-7-3A3 3 0 0 1-7 3M7-3A3 3 0 0 0 7 3",
    "bunker": "M-6 4V-1L-3-4H3L6-1V4ZM-3 0H3",
    "carrier": "M-10-6L10 6M-10 6L10-6M-3.5-3H3.5A3 3 0 0 1 3.5 3H-3.5A3 3 0 0 1-3.5-3Z",
    "helicopter": "M-6-3V3L6-3V3Z",
    "machine-gun": "M0 5V-4M-3-1L0-4L3-1M-3 2H3",
    "aircrew": "M-6 0A6 4.5 0 0 1 6 0ZL0 5L6 0",
    "paratroop": "M-10-6L10 6M-10 6L10-6M-4 5.5Q-2 2 0 5Q2 2 4 5.5",
    "leader": "M0-4.5L2.7 4L-4.3-1.3H4.3L-2.7 4Z",
}
