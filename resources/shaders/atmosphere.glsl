// The sky and the air in linear light, for the GPU tiers.
#include "fog.glsl"
#include "sunshine.glsl"

vec3 radiance_of(vec3 shown) { return -log(1.0 - min(shown * shown, 0.999)); }

// Without the sun's disc, the stars and the clouds.
vec3 sky_radiance(vec3 way) { return radiance_of(sky_colour(way)); }

// The light that the air scatters toward the eye, and in alpha the share of the place's that gets through.
vec4 aerial_perspective(vec3 place) {
    vec4 air = air_before(place);
    return vec4(radiance_of(air.rgb / max(1.0 - air.a, 1e-4)) * (1.0 - air.a), air.a);
}
