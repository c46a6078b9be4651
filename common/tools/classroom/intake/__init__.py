"""From what students sent to the text of each answer."""
