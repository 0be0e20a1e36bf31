"""From the words and lines on a page to paragraphs in reading order."""
