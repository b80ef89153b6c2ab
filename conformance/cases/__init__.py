"""Cases: the model, its ids and inputs, and the matrices and selectors that list them."""
