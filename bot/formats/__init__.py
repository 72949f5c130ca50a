"""Reading and writing what people type: amounts and lists."""
