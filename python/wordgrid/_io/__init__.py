"""Reading and writing word lists and board files."""
