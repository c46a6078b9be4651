"""Workbooks for other machines: handouts, autograders and job arrays."""
