"""One atol and one rtol for a call, from the bound."""
