// A mesh that takes its colours from a smaller picture of itself, drawn from the same eye.
#include "frame.glsl"

#ifdef VERTEX
layout(location = 0) in vec3 point;
uniform mat4 model;

void main() {
    gl_Position = to_screen * model * vec4(point, 1.0);
}
#else
uniform sampler2D mirror;

void main() {
    vec2 spot = gl_FragCoord.xy / screen_size;
#ifdef BLURRED
    vec2 aside = 0.6 / vec2(textureSize(mirror, 0));
    pixel = 0.5 * (textureLod(mirror, spot + aside, 0.0) + textureLod(mirror, spot - aside, 0.0));
#else
    pixel = textureLod(mirror, spot, 0.0);
#endif
}
#endif
