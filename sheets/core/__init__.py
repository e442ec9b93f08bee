"""What every feature shares: who may do and see what, reads, inputs and words."""
