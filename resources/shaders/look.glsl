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
    float dry_line_m; float rock_line_m; float has_lakes;
    // The map of heights holds shares of this.
    float tallest_m;
};
uniform sampler2D heights, survey, cover;
// Values of `tree_kind`. They are also columns of the plants' texture, as is BOULDER.
const float PINE = 0.0, OAK = 1.0, PALM = 2.0, BUSH = 3.0, BOULDER = 4.0;

// Samples lie on the corners of cells, and texels are read at their centres.
vec2 on_map(vec2 at, sampler2D map) { return at / span_m + 0.5 / vec2(textureSize(map, 0)); }

float height_at(vec2 at) { return textureLod(heights, on_map(at, heights), 0.0).r * tallest_m; }

vec3 surveyed_normal(vec4 surveyed) {
    vec2 level = surveyed.xy * (255.0 / 127.0) - 1.0;
    return vec3(level.x, sqrt(max(1.0 - dot(level, level), 0.01)), level.y);
}

// Schlick's approximation of the share of light that water reflects.
float fresnel(float facing) {
    float grazing = 1.0 - saturate(facing);
    float squared = grazing * grazing;
    return 0.03 + 0.8 * squared * squared * grazing;
}

// Under an overcast, water is the colour of slate, and its bed hardly shows.
vec3 weathered_water(vec3 colour) {
    float brightness = luminance(colour);
    return mix(colour, vec3(0.82, 1.0, 1.04) * (brightness / (1.0 + brightness * 4.5)), overcast * 0.88);
}

// Four numbers in 0..1 that look random. A cell has the same ones in every copy of the world.
vec4 hash(ivec2 cell) {
    uint n = uint(cell.x & 2047) * 0x9E3779B1u ^ uint(cell.y & 2047) * 0x85EBCA6Bu;
    n = (n ^ (n >> 15u)) * 0x2C1B3C6Du;
    n ^= n >> 13u;
    return vec4((uvec4(n) >> uvec4(0u, 8u, 16u, 24u)) & 255u) / 255.0;
}

// On a tree's picture, snow lies on the twigs that see most of the sky and of the light.
float snow_on_picture(vec4 plant) { return snow_cover * saturate(plant.g * 5.0 + plant.r * 2.0 - 3.6); }

// Beside snow, leaves look dark and dull.
vec3 wintry(vec3 foliage) { return mix(foliage, luminance(foliage) * vec3(0.8, 0.95, 0.95), snow_cover * 0.75); }

// Each cell may hold a tree. The ground paints its crown, and the forest stands a picture on it.
vec2 tree_place(vec4 random) { return 0.25 + random.xy * 0.5; }
bool has_tree(vec4 random, float forest) { return random.z < forest * 0.86 - 0.004; }
vec3 leaf_colour(vec4 random) { return leaves * mix(vec3(0.62, 0.72, 0.8), vec3(1.75, 1.42, 1.0), random.w * random.w); }
