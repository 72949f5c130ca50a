"""Opening shops, and buying and selling in them."""
