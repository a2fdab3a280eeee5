"""Reading and writing files: word lists, boards, and the bytes beneath them."""
