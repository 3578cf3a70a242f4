"""The quick commander that search plays battles out with, and the evaluation that cuts a playout short."""
