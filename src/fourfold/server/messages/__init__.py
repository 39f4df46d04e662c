"""Everything that crosses the wire. The browser's types are generated from these models."""
