"""The cells of `Budget.signals`, the array through which Python and a running kernel talk."""

STOP = 0  # compiled code polls this, and returns soon after it is set
LIVE_NODES = 1  # compiled code may keep its running count here, for progress alone
