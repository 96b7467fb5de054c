"""A club night that is typed into a form."""
