"""One adapter per framework. Each translates a case into source code and imports nothing itself."""
