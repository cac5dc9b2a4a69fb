// What surrounds one who stands on the Earth: the AIR, whose light adds to all behind it, and the GROUND.
#include "frame.glsl"

centroid VARYING vec4 colour;

#ifdef VERTEX
// East, up and south.
layout(location = 0) in vec3 point;
uniform mat4 model;
uniform vec3 overhead, skyline, sunset, soil, sunward;

void main() {
    gl_Position = to_screen * model * vec4(point, 1.0);
#ifdef AIR
    float low = pow(1.0 - saturate(point.y), 4.5), toward = dot(point, sunward) * 0.5 + 0.5;
    vec3 light = mix(overhead, skyline, low) + sunset * (pow(saturate(toward), 6.0) * (0.1 + low));
    // A bright sky pales the Moon, but not the Sun.
    colour = vec4(light, min(light.b, 1.0) * 0.45 * ease(0.97, 0.9, toward));
#else
    colour = vec4(mix(soil * (1.0 + 0.5 * point.y), skyline * 0.5, 0.5 * exp(min(point.y, 0.0) * 25.0)), 1.0);
#endif
}
#else
void main() { pixel = colour; }
#endif
