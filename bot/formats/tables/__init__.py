"""Reading a file of any kind into plain sheets of text: headings, and rows under them."""
