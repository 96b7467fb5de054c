"""`make bench`: seeded workloads, timed side by side with other programs."""
