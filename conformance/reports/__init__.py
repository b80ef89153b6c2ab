"""Reports over one or several runs."""
