"""What one player sees and reads: cameras, instruments, warnings and remarks."""
