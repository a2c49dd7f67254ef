"""Text helpers that the formats share: single values, labels, secret marks, stunts' wording, Markdown and JSON."""
