"""What each operator means, one to a file. Nothing here is about rounding errors or speed."""
