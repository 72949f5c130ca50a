"""Typed lists, resolved against a campaign."""
