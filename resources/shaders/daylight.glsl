// How the GPU tiers light all that is outdoors: land, water, trees and meshes. All light is linear.
#include "atmosphere.glsl"
#include "cloud_sunshine.glsl"
#include "shadow_maps.glsl"

const int MOST_LAMPS = 32, MOST_WAKES = 4;
layout(std140) uniform Nearby {
    float lamp_count; float wake_count;
    // For each lamp: its place and its reach, then its colour.
    vec4 lamps[2 * MOST_LAMPS];
    // For each wake: its place and its strength, then its way over the water in x and z, and its length.
    vec4 wakes[2 * MOST_WAKES];
};

// What paint and water reflect of the light that meets them head on.
const float HEAD_ON_REFLECTANCE = 0.035;
// Half floats end at 65,504, and blending adds to this.
const float BRIGHTEST_GLINT = 40.0;

// The share of the sun that the land and the clouds leave to a place on the map.
float sunshine_at(vec3 at) { return land_sunshine(at) * cloud_sunshine(at); }

// From the whole sky, which is brighter on the sun's side, and from the sunlit ground.
vec3 ambient_on(vec3 normal) {
    return mix(groundlight, skylight * (1.0 + 0.4 * dot(normal.xz, sun.xz)), 0.5 + 0.5 * normal.y);
}

// Each lamp falls off with the square of the distance, and is cut off smoothly at its reach.
vec3 lamplight_on(vec3 place, vec3 normal) {
    vec3 total = vec3(0.0);
    for (int index = 0; index < int(lamp_count); index++) {
        vec4 lamp = lamps[2 * index];
        vec3 to_lamp = (lamp.xyz - from_true_eye(place)) / lamp.w;
        float squared = dot(to_lamp, to_lamp), inside = saturate(1.0 - squared);
        // A fire is no point, so its light wraps a little around what it falls on.
        float facing = saturate(dot(normal, unit(to_lamp)) * 0.75 + 0.25);
        total += lamps[2 * index + 1].rgb * (facing * inside * inside / (0.3 + 17.5 * squared));
    }
    return total;
}

// What a matt white surface gives back. `sunshine` and `openness` are its shares of sun and sky.
vec3 daylight(vec3 place, vec3 normal, float sunshine, float openness) {
    vec3 direct = sunlight * (max(dot(normal, sun), 0.0) * sunshine);
    return direct + ambient_on(normal) * openness + lamplight_on(place, normal);
}

// Schlick's approximation of the share that a smooth surface reflects.
float reflectance(float facing) {
    float grazing = 1.0 - saturate(facing), squared = grazing * grazing;
    return mix(HEAD_ON_REFLECTANCE, 1.0, squared * squared * grazing);
}

// The sun's highlight as a share of its light: GGX, with Kelemen's term for the facets that hide others.
float glint(vec3 normal, vec3 to_eye, float roughness) {
    vec3 halfway = unit(sun + to_eye);
    float aligned = saturate(dot(normal, halfway)), facing = max(dot(sun, halfway), 0.1);
    float spread = roughness / (aligned * aligned * (roughness * roughness - 1.0) + 1.0);
    float share = spread * spread * reflectance(facing) * saturate(dot(normal, sun)) / (4.0 * facing * facing);
    return min(share, BRIGHTEST_GLINT);
}

vec3 through_air(vec3 light, vec4 air) { return light * air.a + air.rgb; }
