"""A toy operator: it picks elements along the last axis. It shows the recipe of docs/architecture.md."""
