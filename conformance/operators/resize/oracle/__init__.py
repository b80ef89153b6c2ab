"""The oracle of resize: separable taps, with a derived bound and an allowance at ties."""
