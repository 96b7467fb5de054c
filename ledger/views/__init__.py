"""What the services hand to the interfaces: lists, receipts and workings as records."""
