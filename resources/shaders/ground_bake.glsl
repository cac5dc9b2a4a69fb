// Bakes the ground into a level of the cache. The scissor picks the tiles.
#include "frame.glsl"

VARYING vec2 at;

#ifdef VERTEX
// The level's corner on the map, and its width.
uniform vec3 square_m;

void main() {
    vec2 across = quad_corner() + 1.0;
    at = square_m.xy + across * square_m.z;
    gl_Position = vec4(across * 2.0 - 1.0, 0.0, 1.0);
}
#else
// These lag behind the frame's lights, so that a flash of lightning is not baked in.
uniform vec3 baked_sunlight, baked_skylight, baked_groundlight;
uniform float baked_overcast;
#define overcast baked_overcast
#define sunlight baked_sunlight
#define skylight baked_skylight
#define groundlight baked_groundlight
#include "ground.glsl"

void main() {
    Ground ground = ground_at(at);
    pixel = vec4(ground.colour, 0.5 + 0.5 * (ground.wet - ground.pale));
}
#endif
