"""Keeping a site civil: players block and report, and the host acts with `fourfold admin`."""
