"""Puzzles to hand out: making them, storing them and setting them."""
