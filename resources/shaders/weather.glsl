// What the shaders of clouds, rain and snow know about the weather.
#include "frame.glsl"

layout(std140) uniform Weather {
    // Where the eye is in the clouds' field, which drifts with the wind and repeats.
    vec2 eye_in_field; float field_m;
    // The height of the overcast's underside, or 0 if there is none.
    float deck_m;
    vec3 lightning_at; float lightning;
    // The clouds' shadows are mapped on this level, and none falls on what is above the other.
    float lowest_cloud_m; float highest_cloud_m;
    float deck_depth_m; float deck_tile_m;
    // The light on the clouds, and where it comes from.
    vec3 cloudlight;
    vec3 cloud_sun;
    // How rough the water is, 0..1.
    float gale;
};

bool is_above_deck() { return eye.y > deck_m + deck_depth_m / 2.0; }

// The light that a flash adds to the cloud at this place.
vec3 lightning_glow(vec3 place) {
    vec3 apart = (place - lightning_at) / 1100.0;
    return vec3(0.8, 0.85, 1.0) * (lightning / (1.0 + dot(apart, apart)));
}

// Henyey and Greenstein's phase function, scaled so that even scattering is 1.
float phase(float cosine, float forward) {
    return (1.0 - forward * forward) * pow(1.0 + forward * (forward - 2.0 * cosine), -1.5);
}

// How far the sun's rays go sideways for each metre of height. A very low sun is taken as higher.
vec2 shadow_slant() { return sun.xz / max(sun.y, 0.14); }

// A low sun is made strong, to light level land. A cloud faces it, and would lose its colour and form.
// By night the exposure is long, and a cloud would seem to glow.
vec3 cloud_sunlight() {
    vec3 warmth = mix(vec3(1.0, 0.86, 0.7), vec3(1.0), max(ease(0.1, 0.55, cloud_sun.y), night));
    return cloudlight * warmth * (1.0 - 0.5 * night) / max(cloudlight.r * exposure / 1.75, 1.0);
}
