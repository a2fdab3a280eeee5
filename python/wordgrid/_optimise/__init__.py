"""Searching for boards: to order, the best, and with a proof."""
