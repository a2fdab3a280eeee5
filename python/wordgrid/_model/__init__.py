"""Boards, dice, dictionaries, rules and solutions: the classes that all else is built on."""
