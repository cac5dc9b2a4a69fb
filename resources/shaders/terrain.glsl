// One patch of land or water, without a GPU. It is DRY, OPEN water, or SHORE, which has both.
// LOW and MEDIUM read the ground cache, and MEDIUM adds grain.
#include "fog.glsl"
#include "patch.glsl"

centroid VARYING vec4 air;
// The place in the cache's finest level. Then the level to read, and its scale against the finest.
centroid VARYING vec2 lookup;
flat VARYING vec2 level;
#ifdef SHORE
centroid VARYING vec3 sheen;
#endif
#ifdef MEDIUM
// The place in the grain's texture, and how strong the grain is.
centroid VARYING vec4 grain;
// Whether the triangle is a cliff, whether that faces east or west, and the grain's scale on it.
flat VARYING vec3 cliff;
centroid VARYING float glitter;
#endif

#ifdef VERTEX
// The finest texel in metres, and how many texels each level reaches.
uniform vec2 sharp;
// How much brighter the light is than when the ground was baked.
uniform float gain;

// SIZE in ground_tiles.py.
const float CACHE_TEXELS = 1024.0;
// Waves tilt toward the eye, and so show the sky from this much higher up than a mirror would.
const float WAVE_TILT = 0.13;
const float GLITTER_SHARPNESS = 36.0;
// The grain fades out at this distance, and repeats after this many cells.
const float GRAIN_M = 900.0, GRAIN_CELLS = 4.0;
// Ground is a cliff where its normal's y is less than this.
const float CLIFF_BELOW = 0.7;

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
    vec3 body = to_display(deep_water * (sunlight * sun.y + skylight));
    vec3 sky = sky_colour(normalize(bounced + vec3(0.0, WAVE_TILT, 0.0)));
    float sunward = pow(saturate(dot(bounced, sun)), GLITTER_SHARPNESS) * air.a * (1.0 - night * 0.6);
    return vec4((sky - body) * (fresnel(bounced.y) * air.a) + glow * (sunward * 0.4), sunward);
}

#ifdef MEDIUM
void lay_grain(vec3 at, vec2 own, float step_m) {
    vec3 facing = abs(surveyed_normal(textureLod(survey, on_map(own + step_m * 0.5, survey), 0.0)));
    cliff = facing.y < CLIFF_BELOW ? vec3(1.0, step(facing.z, facing.x), 0.5 * cell_m / step_m) : vec3(0.0, 0.0, 1.0);
    // A slow wave keeps the repeats from lining up.
    vec3 drift = sin(at.zyx * (6.2832 * vec3(83.0, 0.0, 71.0) / span_m)) * 0.45;
    // From above, the baked ground has few texels for a cliff, so there the grain never fades.
    float strength = air.a * air.a * max(1.0 - distance(at, eye) / GRAIN_M, cliff.x);
    grain = vec4(at / (GRAIN_CELLS * cell_m) + drift, strength);
}
#endif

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
#ifdef MEDIUM
    lay_grain(at, own, step_m);
    glitter = reflected.a;
#endif
    air.a *= gain;
}

#else
uniform sampler2DArray baked;
// The detail texture again, without the mipmaps that would double the cost of reading it.
uniform sampler2D grains;

#ifdef MEDIUM
// Cliffs take their grain from the side. On water it drifts, and is the waves.
vec3 with_grain(vec3 colour, float wet) {
    vec2 spot = mix(grain.xz, grain.zy * vec2(1.0, 1.5), cliff.yx) * cliff.z;
    spot = wet > 0.5 ? grain.xz * 0.5 + time_s * vec2(0.03, 0.017) : spot;
    vec4 noise = (textureLod(grains, spot, 0.0) - 0.5) * grain.w;
    colour *= 1.0 + (wet > 0.5 ? noise.g * 0.36 : mix(noise.r * 0.7, noise.a * 0.36 + noise.r * 0.25, cliff.x));
#ifndef DRY
    colour += wet * glitter * saturate(noise.r * 8.0 - 0.5);
#endif
    return colour;
}
#endif

void main() {
    vec4 ground = textureLod(baked, vec3(lookup * level.y, level.x), 0.0);
    vec3 colour = fogged(ground.rgb, air);
#if defined(DRY)
    float wet = 0.0;
#elif defined(OPEN)
    float wet = 1.0;
#else
    float wet = ground.a;
    colour += sheen * wet;
#endif
#ifdef MEDIUM
    if (grain.w > 0.0) colour = with_grain(colour, wet);
#endif
    pixel = vec4(colour, 1.0);
}
#endif
