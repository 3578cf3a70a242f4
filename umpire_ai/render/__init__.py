"""Drawing a board as a picture, and the unit symbols that the picture and the browser share."""
