"""Porting a resize call from one framework to the others."""
