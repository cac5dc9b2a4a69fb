// One patch of land or water, without a GPU. It is DRY, OPEN water, or SHORE, which has both.
// It reads the ground cache. A GRAINY patch adds grain, which on MEDIUM also makes waves.
#include "fog.glsl"
#include "patch.glsl"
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
// The place in the cache's finest level. Then the level to read, and its scale against the finest.
centroid VARYING vec2 lookup;
flat VARYING vec2 level;
#ifdef SHORE
centroid VARYING vec3 sheen;
#endif
#ifdef WAVES
centroid VARYING float glitter;
#endif

// SIZE in ground_tiles.py.
const float CACHE_TEXELS = 1024.0;

#ifdef VERTEX
// The finest texel in metres, and how many texels each level reaches.
uniform vec2 sharp;
// How much brighter the light is than when the ground was baked.
uniform float gain;

// Waves tilt toward the eye, and so show the sky from this much higher up than a mirror would.
const float WAVE_TILT = 0.13;
const float GLITTER_SHARPNESS = 36.0;

// Picks the finest level of the ground cache that holds the whole triangle.
void aim_at_cache(vec3 at, vec2 coarse, float step_m) {
#ifdef OPEN
    float half_block_m = square.z * 0.5;
#else
    float half_block_m = step_m;
#endif
    // However its vertices slide, a triangle stays in the block that starts at this coarse corner.
    vec2 farthest = abs(coarse + half_block_m - eye.xz) + half_block_m;
    float reach = max(max(farthest.x, farthest.y), abs(at.y - eye.y) * 0.8) / (sharp.x * sharp.y);
    level.x = clamp(ceil(log2(reach)), 0.0, float(LEVELS - 1));
    level.y = exp2(-level.x);
    lookup = at.xz / (sharp.x * CACHE_TEXELS);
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
    float step_m = square.z / float(PATCH);
    vec2 own = grid_corner(0), coarse = grid_corner(1);
    vec3 at = morphed(own, coarse, step_m), from_eye = at - eye;
    gl_Position = to_screen * vec4(from_eye, 1.0);
    air = air_before(from_eye);
    aim_at_cache(at, coarse, step_m);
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
const float LAND_GRAIN = 1.15, SNOW_GRAIN = 0.14, WATER_GRAIN = 0.7;
// How far it pushes the baked ground about, in finest texels. That makes its soft edges ragged.
const float RAGGED_TEXELS = 4.0;
const vec2 WAVES_PER_S = vec2(0.013, 0.007);

vec4 baked_at(vec2 spot) { return textureLod(baked, vec3(spot * level.y, level.x), 0.0); }

// Baked alpha runs from snow at 0, through other land at a half, to water at 1.
float wetness(vec4 ground) { return saturate(ground.a * 2.0 - 1.0); }

#ifdef GRAINY
float grain_on_land(vec4 ground) { return min(mix(SNOW_GRAIN, LAND_GRAIN, ground.a * 2.0), LAND_GRAIN); }

vec4 grainy_ground() {
#ifdef WAVES
    vec4 ground = baked_at(lookup);
    float wet = wetness(ground), grain = grain_at(wet > 0.5 ? time_s * WAVES_PER_S : vec2(0.0));
    ground.rgb *= 1.0 + grain * mix(grain_on_land(ground), WATER_GRAIN, wet);
    ground.rgb += wet * glitter * saturate(grain * 13.0 - 0.5);
#else
    float grain = grain_at(vec2(0.0));
    vec4 ground = baked_at(lookup + grain * (RAGGED_TEXELS / CACHE_TEXELS));
    ground.rgb *= 1.0 + grain * grain_on_land(ground);
#endif
    return ground;
}
#endif

void main() {
#ifdef GRAINY
    vec4 ground = grainy_ground();
#else
    vec4 ground = baked_at(lookup);
#endif
    vec3 colour = fogged(ground.rgb, air);
#ifdef SHORE
    colour += sheen * wetness(ground);
#endif
    pixel = vec4(colour, 1.0);
}
#endif
