"""The frame round every scene: tabs, toolbar, inspector, sentence and transport."""
