"""The campaign's decisions: who makes each, what is legal, and how it is worded."""
