"""From the results of an everyday call's cases to the answer whether it is safe."""
