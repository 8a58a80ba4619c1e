"""The network: one encoder, and light heads that share its output."""
