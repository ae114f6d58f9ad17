"""Sample companies and their stories, played through the public API."""
