// A mesh flattened onto the land, away from the sun.
#include "look.glsl"

VARYING float darkness;

#ifdef VERTEX
layout(location = 0) in vec3 point;
uniform mat4 model;

void main() {
    vec3 centre = model[3].xyz + eye, at = (model * vec4(point, 1.0)).xyz + eye;
    float ground = max(height_at(centre.xz), water_m);
    // A low sun would throw it out of sight, where it tells the pilot nothing.
    at.xz -= sun.xz / max(sun.y, 0.4) * (at.y - ground) * 0.3;
    at.y = max(height_at(at.xz), water_m) + 0.25;
    // Drawn a little nearer than it lies, so that bumps between its vertices do not cut it.
    gl_Position = to_screen * vec4((at - eye) * 0.93, 1.0);
    darkness = 0.45 * saturate(1.15 - (centre.y - ground) / 260.0) * (1.0 - 0.5 * night);
}
#else
void main() {
    pixel = vec4(0.0, 0.005, 0.03, 1.0) * darkness;
}
#endif
