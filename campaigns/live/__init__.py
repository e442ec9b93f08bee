"""Delivery of the event log to open sockets."""
