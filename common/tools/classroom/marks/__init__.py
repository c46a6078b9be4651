"""From an answer to the test cases that it passes."""
