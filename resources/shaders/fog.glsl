// The colour of the sky, and the air between the eye and a place.
#include "frame.glsl"

vec3 sky_colour(vec3 way) {
    float high = 1.0 - exp(-3.6 * max(way.y, 0.0));
    float sunward = dot(way, sun) * 0.5 + 0.5;
    sunward *= sunward;
    sunward *= sunward;
    float near_sun = sunward * sunward;
    near_sun *= near_sun;
    near_sun *= near_sun;
    vec3 colour = mix(horizon, zenith, high);
    colour = mix(colour, glow, saturate(sunward * (1.0 - high) * 0.95 + near_sun * 0.42));
    return mix(colour, mix(cloud_shade, cloud_lit, 0.7), whiteout);
}

// The share of a thing that still shows at distance z: 1 - d z, exp(-d z) or exp(-(d z)^2).
float fog_factor(float z) {
    float depth = fog_density * z;
    return fog_mode < 0.5 ? saturate(1.0 - depth) : exp(-depth * (fog_mode < 1.5 ? 1.0 : depth));
}

// The air's own light, and in alpha the share of the place's colour that gets through.
vec4 air_before(vec3 place) {
    float z = length(place);
    float clear = fog_factor(z);
    if (fog_density == 0.0) return vec4(0.0, 0.0, 0.0, 1.0);
    vec3 behind = sky_colour(place / max(z, TINY));

    // Mist thins out with height, so its depth along a straight path has a closed form.
    float from = max(eye.y, 0.0) / mist_height_m, to = max(eye.y + place.y, 0.0) / mist_height_m;
    float apart = abs(from - to) + 0.01;
    float thickness = exp(-min(from, to)) * (1.0 - exp(-apart)) / apart;
    float through_mist = exp(-z * (mist * thickness * 0.0005 + whiteout * 0.012));
    // The land's edge melts into the sky, whatever the fog.
    float edge = ease(view_m, view_m * 0.68, length(place.xz));

    float shows = clear * through_mist * edge;
    float blueness = shows * (1.0 - whiteout) * (1.0 - clear) / (2.001 - clear - through_mist);
    return vec4(mix(behind, haze, blueness) * (1.0 - shows), shows * (1.0 + flash));
}

vec3 fogged(vec3 colour, vec4 air) {
    return colour * air.a + air.rgb;
}
