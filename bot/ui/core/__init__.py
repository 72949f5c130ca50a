"""Dispatch, errors and replies: what every command and control goes through."""
