"""Rooms: the pure room, and around it its store, cache, presence, socket and routes."""
