"""What the application keeps besides the profile: settings, drafts, files and indexes."""
