"""What stands between the network and the operations: keys, limits, logs and metrics."""
