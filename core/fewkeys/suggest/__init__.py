"""From the text at the cursor to suggestions: sources, blending, typos and phrases."""
