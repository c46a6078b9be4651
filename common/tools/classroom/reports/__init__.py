"""What grading writes for people and for other programs."""
