"""Requests and offers that wait for another person."""
