"""Accounts, campaigns and seats; the event log and its live delivery."""
