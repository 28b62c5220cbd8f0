"""Finds the pictures of a file's questions. Only a file that has some imports these modules."""
