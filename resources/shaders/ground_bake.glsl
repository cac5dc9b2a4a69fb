// Bakes a rectangle of the ground into a level of the cache.
#include "frame.glsl"

VARYING vec2 at;

#ifdef VERTEX
// The rectangle's corner on the map, and the size of a texel.
uniform vec3 corner_m;
// Its corner in the level, and its size.
uniform vec4 texels;
const float SIZE = 1024.0;

void main() {
    vec2 across = (quad_corner() * 0.5 + 0.5) * texels.zw;
    at = corner_m.xy + across * corner_m.z;
    // Four copies, so that what runs off one edge comes in at the other.
    vec2 copy = vec2(gl_InstanceID & 1, gl_InstanceID >> 1);
    gl_Position = vec4(((texels.xy + across) / SIZE - copy) * 2.0 - 1.0, 0.0, 1.0);
}
#else
#include "ground.glsl"

void main() {
    Ground ground = ground_at(at);
    pixel = vec4(ground.colour, ground.wet);
}
#endif
