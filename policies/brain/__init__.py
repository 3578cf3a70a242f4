"""The learnt commander of Rhine battles. It proposes the orders that search tries, and plays its playouts."""
