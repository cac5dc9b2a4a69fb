// A part of the land's mesh, without a GPU. It is DRY, OPEN water, or SHORE, which has both. It reads
// the ground cache. A GRAINY part adds grain, which on MEDIUM also makes waves, and a CLOSE one more.
#include "fog.glsl"
#include "sunshine.glsl"

#if defined(MEDIUM) && defined(OPEN)
#define GRAINY
#endif
#if defined(MEDIUM) && defined(GRAINY) && !defined(DRY)
#define WAVES
#endif
#ifdef GRAINY
#include "ground_grain.glsl"
#endif

centroid VARYING vec4 air;
// The place in the cache's finest level, and the distance as a share of half that level's reach.
// Not centroid: a driver's small error in that, times the way from the world's corner, shows as seams.
VARYING vec3 lookup;
#ifdef SHORE
centroid VARYING vec3 sheen;
#endif
#ifdef WAVES
centroid VARYING float glitter;
#endif

// SIZE in ground_tiles.py.
const float CACHE_TEXELS = 1024.0;

#ifdef VERTEX
// A vertex slides out from an older one as the eye comes within its distance, so nothing pops.
layout(location = 0) in vec3 own;
layout(location = 1) in vec3 older;
layout(location = 2) in float needed_within_m;
// The parts are separate programs, whose shared edges must fall on the same pixels.
invariant gl_Position;

// The finest texel in metres, and how many texels each level reaches.
uniform vec2 sharp;
// How much brighter the light is than when the ground was baked.
uniform float gain;

// Waves tilt toward the eye, and so show the sky from this much higher up than a mirror would.
const float WAVE_TILT = 0.13;
const float GLITTER_SHARPNESS = 36.0;

void aim_at_cache(vec3 at) {
    vec3 away = abs(at - eye);
    lookup = vec3(at.xz / CACHE_TEXELS, max(max(away.x, away.z), away.y * 0.8) * 2.0 / sharp.y) / sharp.x;
}

// The light that water adds by reflecting the sky and the sun. Alpha is the sun's part.
vec4 water_sheen(vec3 from_eye) {
    vec3 bounced = unit(vec3(from_eye.x, abs(from_eye.y), from_eye.z));
    vec3 body = to_display(weathered_water(deep_water) * (sunlight * sun.y + skylight));
    vec3 sky = sky_colour(normalize(bounced + vec3(0.0, WAVE_TILT, 0.0)));
    float sunward = pow(saturate(dot(bounced, sun)), GLITTER_SHARPNESS) * air.a * min(sunlight.r * 1.7, 1.0);
    sunward *= land_sunshine(eye + from_eye) * (1.0 - overcast);
    return vec4((sky - body) * (fresnel(bounced.y) * air.a) + glow * (sunward * 0.4), sunward);
}

void main() {
    float slid = (1.0 - distance(own.xz, eye.xz) / needed_within_m) / SLIDE_SHARE;
    vec3 at = slid < 1.0 ? mix(older, own, max(slid, 0.0)) : own, from_eye = at - eye;
    gl_Position = to_screen * vec4(from_eye, 1.0);
    air = air_before(from_eye);
    aim_at_cache(at);
#if defined(DRY)
    vec4 reflected = vec4(0.0);
#elif defined(OPEN)
    vec4 reflected = water_sheen(from_eye);
    air.rgb += reflected.rgb;
#else
    vec4 reflected = water_sheen(from_eye);
    sheen = reflected.rgb;
#endif
#ifdef GRAINY
    lay_grain(at);
#endif
#ifdef WAVES
    glitter = reflected.a;
#endif
    air.a *= gain;
}

#else
uniform sampler2DArray baked;

// How much the grain changes the brightness of land, of snow and of water.
const float LAND_GRAIN = 1.15, SNOW_GRAIN = 0.14, WATER_GRAIN = 0.7, STILL_WATER_GRAIN = 0.2;
// How far it pushes the baked ground about, in finest texels. That makes its soft edges ragged.
const float RAGGED_TEXELS = 4.0;
const vec2 WAVES_PER_S = vec2(0.013, 0.007);

// From the finest level that reaches here. A float's exponent is its logarithm, at no cost.
vec4 baked_at(vec2 spot) {
    int exponent = floatBitsToInt(clamp(lookup.z, 1.0, float(1 << (LEVELS - 1)))) >> 23;
    return textureLod(baked, vec3(spot * intBitsToFloat((254 - exponent) << 23), float(exponent - 127)), 0.0);
}

// Baked alpha runs from snow at 0, through other land at a half, to water at 1.
float wetness(vec4 ground) { return saturate(ground.a * 2.0 - 1.0); }

#ifdef GRAINY
float grain_on_land(vec4 ground) { return min(mix(SNOW_GRAIN, LAND_GRAIN, ground.a * 2.0), LAND_GRAIN); }

vec4 grainy_ground() {
#ifdef WAVES
    vec4 ground = baked_at(lookup.xy);
    float wet = wetness(ground), grain = grain_at(wet > 0.5 ? time_s * WAVES_PER_S : vec2(0.0));
    ground.rgb *= 1.0 + mix((grain + grit_at()) * grain_on_land(ground), grain * WATER_GRAIN, wet);
    ground.rgb += wet * glitter * saturate(grain * 13.0 - 0.5);
#else
    float grain = grain_at(vec2(0.0)) + grit_at();
    vec4 ground = baked_at(lookup.xy + grain * (RAGGED_TEXELS / CACHE_TEXELS));
    ground.rgb *= 1.0 + grain * mix(grain_on_land(ground), STILL_WATER_GRAIN, wetness(ground));
#endif
    return ground;
}
#endif

void main() {
#ifdef GRAINY
    vec4 ground = grainy_ground();
#else
    vec4 ground = baked_at(lookup.xy);
#endif
    vec3 colour = fogged(ground.rgb, air);
#ifdef SHORE
    colour += sheen * wetness(ground);
#endif
    pixel = vec4(colour, 1.0);
}
#endif
