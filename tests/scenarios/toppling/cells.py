"""The published tables, cell by cell, kept apart from the data files that they check."""

COMBAT = """\
roll,1:4,1:3,1:2,1:1,2:1,3:1,4:1,5:1,6:1,7:1
-1,A3 R3,A3 R2,A3 R1,A2 R2,A2 R1,A1 R1,Ex1,S (Ex1),Ex1 DR1,Ex1 DR1
0,A3 R2,A3 R1,A2 R2,A2 R1,A1 R1,Ex1,S (Ex1),Ex1 DR1,Ex1 DR1,Ex2 DR1
1,A3 R1,A2 R2,A2 R1,A1 R1,Ex1,S (Ex1),Ex1 DR1,Ex1 DR1,Ex2 DR1,D2 R1
2,A2 R2,A2 R1,A1 R1,Ex1,S (Ex1),Ex1 DR1,Ex1 DR1,Ex2 DR1,D2 R1,D2 R2
3,A2 R1,A1 R1,Ex1,S (Ex1),Ex1 DR1,Ex1 DR1,Ex2 DR1,D2 R1,D2 R2,D2 R2
4,A1 R1,Ex1,S (Ex1),Ex1 DR1,Ex1 DR1,Ex2 DR1,D2 R1,D2 R2,D2 R2,D2 R3
5,Ex1,S (Ex1),Ex1 DR1,Ex1 DR1,Ex2 DR1,D2 R1,D2 R2,D2 R2,D2 R3,Bkth
6,S (Ex1),Ex1 DR1,Ex1 DR1,Ex2 DR1,D2 R1,D2 R2,D2 R2,D2 R3,Bkth,Bkth
7,Ex1 DR1,Ex1 DR1,Ex2 DR1,D2 R1,D2 R2,D2 R2,D2 R3,Bkth,Bkth,Bkth
8,Ex1 DR1,Ex2 DR1,D2 R1,D2 R2,D2 R2,D2 R3,Bkth,Bkth,Bkth,Bkth
9,Ex2 DR1,D2 R1,D2 R2,D2 R2,D2 R3,Bkth,Bkth,Bkth,Bkth,Bkth"""

ATTRITION = """\
roll,1-40,41-80,81-130,131-180,181-240,241-300,301-370,371-440,441-520,521+
1,0,0,0,0,0,1,1,2,2,3
2,0,0,0,0,1,1,2,2,3,3
3,0,0,0,1,1,2,2,3,3,4
4,0,0,1,1,2,2,3,3,4,4
5,0,1,1,2,2,3,3,4,4,5
6,1,1,2,2,3,3,4,4,5,5"""


def cells(table):
    """Each as its roll, its column's heading and its text."""
    (_, *columns), *rows = [line.split(",") for line in table.splitlines()]
    return [(int(roll), column, cell) for roll, *row in rows for column, cell in zip(columns, row, strict=True)]
