"""The read-outs over a running scene."""
