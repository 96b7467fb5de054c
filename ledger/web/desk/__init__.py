"""The desk: the pages on which arbiters and officers change the ledger. A file is a feature, or a part of the frame."""
