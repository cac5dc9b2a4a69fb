// The colour of the land at a place on the map: its cover in the light, then lava and water.
// ground_bake.glsl puts these parts together for low and medium, and lit_terrain.glsl for a GPU.
#include "ground_cover.glsl"

// The share of the sky's light that even a closed valley gets.
const float LEAST_SKYLIGHT = 0.3;
// These give off light, so they may be brighter than white.
const vec3 LAVA_GLOW = vec3(4.0, 0.7, 0.1);
const vec3 COOL_LAVA = vec3(1.2, 0.04, 0.003), HOT_LAVA = vec3(4.0, 0.7, 0.04);
// The share of the light that ash takes from the rock about it.
const float CHARRING = 0.55;
// A stream begins where the map of rivers is between these.
const float STREAM_FROM = 0.5, STREAM_TO = 0.56, STREAM_DEPTH_M = 3.5;
// On real land it turns into still water between these.
const float STILL_FROM = 0.7, STILL_TO = 0.84, LAKE_DEPTH_M = 16.0;
// The share of the light from the bed that each metre of water takes.
const float MURK_PER_M = 0.13;
// Foam fades out between these distances from the shore.
const float FOAM_FULL_M = 1.5, FOAM_GONE_M = 7.0, FOAM_RAGGED_M = 7.0, FOAM_STRENGTH = 0.6;
const vec3 FOAM = vec3(0.9);

// Lava runs down a volcano's gullies, and lights the ground beside it.
vec3 with_lava(vec3 colour, vec3 albedo, Site site) {
    float heat = lava * ease(1.0, 5.0, site.height_m / max(tree_line_m, 0.01));
    float flow = site.gully * 1.3 + site.river * 0.6 + heat * 0.5 + site.broad.r * 0.2
        + (site.dryness + site.gully - 0.5) * 1.3 - 0.95;
    float molten = ease(0.0, 0.08, flow + site.rough * 0.12) * saturate(heat * 12.0);
    float beside = ease(-0.4, 0.1, flow) * saturate(heat * 6.0);
    colour = colour * (1.0 - CHARRING * saturate(heat * 5.0)) + albedo * LAVA_GLOW * (beside * beside * 0.4);
    // It is hottest in the middle of its bed. Elsewhere plates of dark crust ride on it.
    float warmth = saturate(flow * 1.3 + site.fine.a * 0.9 + site.broad.r * 0.9 + heat * 0.2);
    vec3 glowing = mix(COOL_LAVA * saturate(0.12 + warmth * 3.0), HOT_LAVA, warmth * warmth * warmth);
    return mix(colour, glowing, molten);
}

// There are none under snow, on a volcano, or when the water is drained.
float stream_share(Site site, float snow) {
    float stream = ease(STREAM_FROM, STREAM_TO, site.river + site.rough * 0.07);
    return stream * ((1.0 - snow) * (1.0 - lava) * step(0.0, water_m));
}

float lake_share(Site site) { return ease(STILL_FROM, STILL_TO, site.river) * (has_lakes * step(0.0, water_m)); }

// Under the sea or a lake.
float depth_at(Site site) {
    float lake = lake_share(site) * ease(STILL_FROM, 1.0, site.river);
    return lake > 0.0 ? max(water_m - site.height_m, STREAM_DEPTH_M + lake * LAKE_DEPTH_M) : water_m - site.height_m;
}

// The shore is about a pixel wide, however far off it is.
float sea_share(Site site) {
    return saturate((water_m - site.height_m) / max(site.blur_m * 0.12, 0.25) + 0.5);
}

// Light dies away in water, so the bed shows only in the shallows.
vec3 water_colour(Site site, float depth_m) {
    vec3 bed = mix(sand, shallows, saturate(depth_m * 0.45 + 0.25)) * (1.0 + site.fine.a * 0.12);
    float clarity = exp(-max(depth_m, 0.0) * (MURK_PER_M + site.broad.r * 0.05));
    return weathered_water(mix(deep_water, bed * 0.8, clarity)) * (1.0 + site.broad.g * 0.1);
}

float foam_share(Site site, float depth_m) {
    float from_shore_m = depth_m / (site.incline + 0.004) + site.fine.r * FOAM_RAGGED_M;
    return ease(FOAM_GONE_M, FOAM_FULL_M, from_shore_m) * FOAM_STRENGTH;
}

// Water is level, and scatters some sunlight into its shadows.
vec3 daylight_on_water(Site site) {
    return sunlight * (sun.y * (0.35 + 0.65 * site.sunshine)) + skylight;
}
