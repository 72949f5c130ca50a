"""The private views: each draws one page for one seat."""
