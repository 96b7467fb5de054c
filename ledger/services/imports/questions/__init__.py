"""What an import asks, and what each answer means."""
