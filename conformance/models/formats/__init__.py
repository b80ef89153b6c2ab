"""One reader for each format of model file. Each goes through the library of the format's makers."""
