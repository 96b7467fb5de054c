"""Players, and what is known of them."""
