"""OpenGL's objects and state. It knows no technique."""
