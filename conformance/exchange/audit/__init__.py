"""`audit`: the nodes of a model on several backends, and beside those of its source."""
