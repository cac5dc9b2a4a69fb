// A world's colours and maps.
#include "frame.glsl"

layout(std140) uniform Look {
    vec3 grass; float snow_line_m;
    vec3 dry_grass; float tree_line_m;
    vec3 rock; float beach_m;
    vec3 dark_rock; float strata;
    vec3 sand; float fields;
    vec3 leaves; float tree_kind;
    vec3 shallows; float lava;
    vec3 deep_water; float forest_share;
    // The map of heights holds shares of this.
    float tallest_m;
};
uniform sampler2D heights, survey, cover;

// Samples lie on the corners of cells, and texels are read at their centres.
vec2 on_map(vec2 at, sampler2D map) { return at / span_m + 0.5 / vec2(textureSize(map, 0)); }

float height_at(vec2 at) { return textureLod(heights, on_map(at, heights), 0.0).r * tallest_m; }

vec3 surveyed_normal(vec4 surveyed) {
    vec2 level = surveyed.xy * (255.0 / 127.0) - 1.0;
    return vec3(level.x, sqrt(max(1.0 - dot(level, level), 0.01)), level.y);
}

// Four random numbers for a cell, the same in every copy of the world.
vec4 dice(ivec2 cell) {
    uint n = uint(cell.x & 2047) * 0x9E3779B1u ^ uint(cell.y & 2047) * 0x85EBCA6Bu;
    n = (n ^ (n >> 15u)) * 0x2C1B3C6Du;
    n ^= n >> 13u;
    return vec4((uvec4(n) >> uvec4(0u, 8u, 16u, 24u)) & 255u) / 255.0;
}

// Each cell may hold a tree. The ground paints its crown, and the forest stands a picture on it.
vec2 tree_place(vec4 rolled) { return 0.25 + rolled.xy * 0.5; }
bool has_tree(vec4 rolled, float forest) { return rolled.z < forest * 0.86 - 0.004; }
vec3 leaf_colour(vec4 rolled) { return leaves * mix(vec3(0.62, 0.72, 0.8), vec3(1.75, 1.42, 1.0), rolled.w * rolled.w); }
