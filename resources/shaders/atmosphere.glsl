// The sky and the air in linear light, for the GPU tiers.
#include "fog.glsl"
#include "sunshine.glsl"

// How much more than of green the air scatters of each colour: Rayleigh's law, evened out by dust.
const vec3 SCATTERED = vec3(0.62, 1.0, 1.65);
// Near air is partly in the land's shadow, and lacks the glow of the long way to the horizon.
const float NEAR_AIR_LIT = 0.6, GLOW_LOSS = 0.03, GLOW_LOSS_DOWNWARD = 0.7;
// Light gathers in a haze more slowly than the screen's colours mix, so the far land keeps its shape.
const float CLARITY = 0.72;

// Without the sun's disc, the stars and the clouds.
vec3 sky_radiance(vec3 way) { return to_linear(sky_colour(way)); }

// The light that the air scatters toward the eye, and in alpha the share of the place's that gets
// through. Blue gathers first, and with distance the other colours catch up, until all is sky.
vec4 aerial_perspective(vec3 place) {
    if (fog_density == 0.0) return vec4(0.0, 0.0, 0.0, 1.0);
    float z = length(place);
    float clear = pow(max(fog_factor(z), 1e-6), CLARITY), grey = through_mist(place, z) * short_of_edge(place);
    float shows = clear * grey;
    vec3 way = place / max(z, TINY), behind = sky_colour(way);
    // The table ends at the horizon. Below it the glow about the sun dies away.
    vec3 glowing = behind / (1.0 + max(behind.r, behind.b) * (GLOW_LOSS + GLOW_LOSS_DOWNWARD * saturate(-way.y)));
    // Mixed as screen colours: in linear light the red of a sunset is so strong that a little turns all pink.
    vec3 source = to_linear(mix(behind, mix(haze, glowing, NEAR_AIR_LIT), sqrt(shows) * (1.0 - whiteout)));
    vec3 scattered = 1.0 - pow(vec3(clear), mix(SCATTERED, vec3(1.0), max(overcast, fog_is_coloured))) * grey;
    return vec4(source * scattered, shows);
}
