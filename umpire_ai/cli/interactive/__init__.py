"""Playing at the terminal: the prompt, the screen, and the session behind them."""
