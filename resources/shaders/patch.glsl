// A patch of land on a GPU. Far vertices slide onto the next coarser grid, so levels
// meet without cracks and change without popping.
#include "look.glsl"

#ifdef VERTEX
// The corner's x and z, and the size.
layout(location = 0) in vec3 square;
// Vertices slide over this last share of a level's reach.
const float SLIDE_SHARE = 0.13;

// This vertex's place on the map: on the patch's own grid with 0, and on the coarser one with 1.
vec2 grid_corner(int coarser) {
    ivec2 corner = ivec2(gl_VertexID % (PATCH + 1), gl_VertexID / (PATCH + 1));
    return square.xy + vec2(corner & ~coarser) * (square.z / float(PATCH));
}

float corner_height(vec2 at) {
    ivec2 cell = ivec2(floor(at / cell_m + 0.5)) & (textureSize(heights, 0) - 1);
    return max(texelFetch(heights, cell, 0).r * tallest_m, water_m);
}

// The vertex, on its way from its own corner to the coarser grid's.
vec3 morphed(vec2 own, vec2 coarse, float step_m) {
    float slide = saturate((distance(own, eye.xz) / (step_m * REACH) - (1.0 - SLIDE_SHARE)) / SLIDE_SHARE);
    return mix(vec3(own, corner_height(own)), vec3(coarse, corner_height(coarse)), slide).xzy;
}
#endif
