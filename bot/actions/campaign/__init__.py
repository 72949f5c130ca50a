"""Creating, configuring, auditing, moving and deleting a campaign."""
