"""The Kleptonomicon: Wealth Skills, Goods, searching and grades."""
