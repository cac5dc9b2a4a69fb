// The shadows that the land casts. Places are on the map, and not relative to the eye.
#include "look.glsl"

// Below these heights the sun is hidden. They are shares of 32767 times SHADOW_UNIT_M in frame.py.
uniform sampler2D shadow_heights;
const float HIGHEST_SHADOW_M = 32767.0 * 0.3;
const float PENUMBRA_M = 14.0;

// How much of the sun is seen from a place in the air or on the ground, 0..1.
float land_sunshine(vec3 at) {
    float shadow_m = textureLod(shadow_heights, on_map(at.xz, shadow_heights), 0.0).r * HIGHEST_SHADOW_M;
    return saturate((at.y - shadow_m) / PENUMBRA_M + 1.0);
}

// The same on the ground, or on the water over it.
float land_sunshine(vec2 at) { return land_sunshine(vec3(at.x, max(height_at(at), water_m), at.y)); }

#ifndef HDR
// From a place to the cloud that shades it, in the survey's map of the clouds.
uniform vec2 cloud_shift_m;
// The share of the sun that they take.
uniform sampler2D landmark_shadows;

// How much of the sun the clouds and the landmarks leave to the ground, 0..1.
float baked_sunshine(vec2 at) {
    vec2 spot = on_map(at, survey);
    return textureLod(survey, spot + cloud_shift_m / span_m, 0.0).b * (1.0 - textureLod(landmark_shadows, spot, 0.0).r);
}
#endif
