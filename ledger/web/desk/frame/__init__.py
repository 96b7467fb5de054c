"""What the desk's pages share: who may do what, forms, confirming a change, and showing a page."""
