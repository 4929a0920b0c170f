"""Groups, their members and their rounds."""
