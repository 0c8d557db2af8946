"""What one person keeps: settings, drafts, learned and blocked words, snippets."""
