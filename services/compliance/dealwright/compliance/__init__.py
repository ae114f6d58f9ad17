"""Policy, the gate and reviews."""
