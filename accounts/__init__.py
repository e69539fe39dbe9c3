"""Who is who: Spotify sign-in, tokens and the owner link."""
