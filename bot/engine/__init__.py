"""How any action runs: its context, the approvals it needs, and its commit."""
