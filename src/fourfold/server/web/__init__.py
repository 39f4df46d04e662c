"""HTTP and sockets, around the service."""
