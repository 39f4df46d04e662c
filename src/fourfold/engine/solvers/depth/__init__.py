"""Proves wins by asking for ever longer ones, for any game on a grid."""
