// The overcast on a GPU. Its billows stand out of the sheet by parallax, and shade each other.
#include "atmosphere.glsl"
#include "deck_sheet.glsl"

VARYING vec3 place;
centroid VARYING vec4 air;

#ifdef VERTEX
void main() {
    place = deck_place();
    gl_Position = to_screen * vec4(place, 1.0);
    air = aerial_perspective(place * (is_above_deck() ? 0.4 : 0.7));
}
#else
// Its top's slopes to the east and the south, the light that comes through, and its depth.
uniform sampler2D cloud_deck;

// The second, smaller copy of the picture repeats this often in the first.
const float FINE_REPEATS = 5.0;
const float RELIEF_M = 330.0, MEAN_DEPTH = 0.62, SHADOW_REACH_M = 170.0;
// The underside has little relief, and needs few steps.
const int STEPS_ABOVE = 14, STEPS_BELOW = 1;

// Follows the ray into the sheet, and gives the place in the picture where it meets the billows.
vec2 sunk_spot(vec3 way, float level, bool above) {
    vec2 spot = (eye_in_field + place.xz) / deck_tile_m;
    vec2 onward = way.xz * (RELIEF_M / (abs(way.y) + (above ? 0.1 : 0.5)) / deck_tile_m);
    int steps = above ? STEPS_ABOVE : STEPS_BELOW;
    float sunk = 0.0;
    for (int i = 0; i < steps; i++) {
        float gap = 1.0 - textureLod(cloud_deck, spot + onward * sunk, max(level, 1.0)).a - sunk;
        sunk += gap * (above ? 0.24 : 0.7);
    }
    return spot + onward * sunk;
}

void main() {
    bool above = is_above_deck();
    vec3 way = unit(place);
    // The place jumps at each billow's outline, so its slope on the screen cannot pick the mipmap.
    float pixel_m = length(place) * pixel_angle * pow(abs(way.y) + 0.003, -0.7);
    float level = log2(pixel_m / deck_tile_m * float(textureSize(cloud_deck, 0).x));
    vec2 spot = sunk_spot(way, level, above);
    vec4 broad = textureLod(cloud_deck, spot, level);
    vec4 fine = textureLod(cloud_deck, spot * FINE_REPEATS, level + log2(FINE_REPEATS));
    float sunward_depth = textureLod(cloud_deck, spot + cloud_sun.xz * (SHADOW_REACH_M / deck_tile_m), level + 1.0).a;

    vec2 slope = (broad.rg - 0.5) * 1.3 + (fine.rg - 0.5) * 0.9;
    float depth = broad.a + (fine.a - MEAN_DEPTH) * 0.25;
    float sunshine = ease(-0.1, 0.08, depth - sunward_depth + max(cloud_sun.y, 0.0) * 0.15);
    float on_top = depth * 0.5 - 0.04 + sunshine * 0.36 + dot(slope, cloud_sun.xz) * 0.95 + cloud_sun.y * 0.12;
    float underneath = broad.b * 1.05 + (fine.b - 0.3) * 0.3 + dot(slope, way.xz) * 0.22;
    float share = above ? on_top : underneath;
    vec3 light = to_linear(mix(cloud_shade, cloud_lit, share / (1.0 + 0.12 * share * share)));
    // Drops scatter forward, so the crests shine toward the sun.
    float sunward = saturate(dot(way, cloud_sun));
    light += cloud_sunlight() * (pow(sunward, 6.0) * saturate(share) * sunshine * 0.6 * (1.0 - overcast));
    light += lightning_glow(place) * (0.3 + share);
    pixel = vec4(light * air.a + air.rgb, 1.0);
}
#endif
