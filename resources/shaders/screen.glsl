// One triangle that covers the viewport, for passes that work on a whole picture.
#include "frame.glsl"

VARYING vec2 spot;

#ifdef VERTEX
void cover_screen() {
    spot = quad_corner() + 1.0;
    gl_Position = vec4(spot * 2.0 - 1.0, 0.0, 1.0);
}
#endif
