"""Who gets a token: sign-in links, OpenID Connect and API keys."""
