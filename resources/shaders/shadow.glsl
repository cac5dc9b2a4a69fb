// A mesh flattened onto the land or a deck, away from the sun.
#include "look.glsl"

VARYING float darkness;

#ifdef VERTEX
layout(location = 0) in vec3 point;
uniform mat4 model;
// A deck's height, and 1 if the shadow falls on it.
uniform vec2 platform;

float floor_at(vec2 at) { return mix(max(height_at(at), water_m), platform.x, platform.y); }

void main() {
    vec3 centre = model[3].xyz + eye, at = (model * vec4(point, 1.0)).xyz + eye;
    float ground = floor_at(centre.xz);
    // A low sun would throw it out of sight, where it tells the pilot nothing.
    at.xz -= sun.xz / max(sun.y, 0.4) * (at.y - ground) * 0.3;
    at.y = floor_at(at.xz) + mix(0.25, 0.02, platform.y);
    // Drawn a little nearer than it lies, so that bumps between its vertices do not cut it.
    gl_Position = to_screen * vec4((at - eye) * mix(0.93, 0.975, platform.y), 1.0);
    darkness = mix(0.45, 0.6, platform.y) * saturate(1.15 - (centre.y - ground) / 260.0) * (1.0 - 0.5 * night);
}
#else
void main() {
    pixel = vec4(0.0, 0.005, 0.03, 1.0) * darkness;
}
#endif
