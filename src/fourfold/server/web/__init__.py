"""What every feature's routes and sockets stand on: middleware, errors and limits on requests."""
