// The colour of the sky, and the air between the eye and a place.
#include "frame.glsl"

// The table that world/sky/dome.py describes.
uniform sampler2D dome;
const vec2 DOME_SIZE = vec2(48.0, 32.0);

vec3 sky_colour(vec3 way) {
    float sunward = dot(way.xz, sun.xz) * inversesqrt(max(dot(way.xz, way.xz) * dot(sun.xz, sun.xz), TINY));
    vec3 roots = sqrt(saturate(vec3(0.5 - 0.5 * sunward, 0.5 + 0.5 * sunward, way.y)));
    vec2 spot = vec2(0.5 + 0.5 * (roots.x - roots.y), roots.z);
    vec3 colour = textureLod(dome, (spot * (DOME_SIZE - 1.0) + 0.5) / DOME_SIZE, 0.0).rgb;
    // Below the horizon its pale band gives way to blue haze, and most of all in the Earth's shadow.
    colour = mix(colour, haze, saturate(-way.y * 6.0) * clamp(1.0 - sun.y * 1.5, 0.68, 0.9));
    return mix(colour, mix(cloud_shade, cloud_lit, 0.7), whiteout);
}

// The share of a thing that still shows at distance z: (end - z) / (end - start), where end is 1 / d,
// or exp(-d z), or exp(-(d z)^2).
float fog_factor(float z) {
    float depth = fog_density * z;
    return fog_mode < 0.5 ? saturate((1.0 - depth) * fog_steepness) : exp(-depth * (fog_mode < 1.5 ? 1.0 : depth));
}

// Mist thins out with height, so its depth along a straight path of length z has a closed form.
float through_mist(vec3 place, float z) {
    float from = max(eye.y, 0.0) / mist_height_m, to = max(eye.y + place.y, 0.0) / mist_height_m;
    float apart = abs(from - to) + 0.01;
    float thickness = exp(-min(from, to)) * (1.0 - exp(-apart)) / apart;
    return exp(-z * (mist * thickness * 0.0005 + whiteout_per_m()));
}

// The land's edge melts into the sky, whatever the fog.
float short_of_edge(vec3 place) { return ease(view_m, view_m * 0.68, length(place.xz)); }

// The air's own light, and in alpha the share of the place's colour that gets through.
vec4 air_before(vec3 place) {
    float z = length(place);
    if (fog_density == 0.0) return vec4(0.0, 0.0, 0.0, 1.0);
    vec3 behind = sky_colour(place / max(z, TINY));
    float clear = fog_factor(z), unmisted = through_mist(place, z);
    float shows = clear * unmisted * short_of_edge(place);
    float blueness = shows * (1.0 - whiteout) * (1.0 - clear) / (2.001 - clear - unmisted);
    return vec4(mix(behind, haze, blueness) * (1.0 - shows), shows * (1.0 + flash));
}

vec3 fogged(vec3 colour, vec4 air) {
    return colour * air.a + air.rgb;
}
