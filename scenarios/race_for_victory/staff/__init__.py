"""The staff, which carries out an order to a whole formation by giving ordinary orders to its units."""
