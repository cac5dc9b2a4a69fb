// What the two passes of the volumetric clouds share: a triangle over the screen, and the scene's depth.
#include "frame.glsl"

#ifdef VERTEX
vec4 screen_corner() { return vec4(quad_corner() * 2.0 + 1.0, 0.0, 1.0); }
#else
uniform sampler2D scene_depth;
// One ray is marched for each square of this many pixels a side.
uniform float coarseness;
const float SKY_M = 1e5;

// The normalised depth of an infinitely far place.
float depth_at_infinity() { return dot(vec3(to_screen[0].z, to_screen[1].z, to_screen[2].z), view_forward()); }

// How far ahead of the eye the scene is at this pixel.
float scene_ahead_m(ivec2 at) {
    float depth = texelFetch(scene_depth, min(at, ivec2(screen_size) - 1), 0).r * 2.0 - 1.0;
    return -to_screen[3].z / max(depth_at_infinity() - depth, -to_screen[3].z / SKY_M);
}

// The pixel whose depth a ray stops at.
ivec2 pixel_of(ivec2 ray) { return ray * int(coarseness) + int(coarseness) / 2; }
#endif
