// A mesh that takes its colours from a smaller picture of itself, drawn from the same eye.
#include "frame.glsl"

VARYING vec3 on_screen;

#ifdef VERTEX
layout(location = 0) in vec3 point;
uniform mat4 model;

void main() {
    gl_Position = to_screen * model * vec4(point, 1.0);
    on_screen = vec3((gl_Position.xy + gl_Position.w) * 0.5, gl_Position.w);
}
#else
uniform sampler2D mirror;

void main() { pixel = textureLod(mirror, on_screen.xy / on_screen.z, 0.0); }
#endif
