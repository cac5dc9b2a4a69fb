"""The canvas, and the letters and icons that it draws with."""
