"""What questions say: which ones repeat, contradict or give away one another."""
