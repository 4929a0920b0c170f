"""Invitations, and links to another device."""
