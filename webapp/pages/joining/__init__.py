"""Ways in from another device: invitations, and links that sign a player in."""

from webapp.pages.joining import devices, inviting

blueprints = (devices.blueprint, inviting.blueprint)
