"""Passing things between characters, and to and from a stash."""
