"""How far rounding may take a correct kernel from the exact result. docs/bound.md explains each term."""
