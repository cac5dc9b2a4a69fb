// One patch of land or water. Far vertices slide onto the next coarser grid, so levels meet
// without cracks and change without popping. A patch is DRY, OPEN water, or SHORE, which has both.
// HIGH colours each pixel anew. LOW and MEDIUM read the ground cache, and MEDIUM adds grain.
#include "fog.glsl"
#include "look.glsl"

centroid VARYING vec4 air;
#ifdef HIGH
VARYING vec3 place;
#else
// The place in the cache's finest level. Then the level to read, and its scale against the finest.
centroid VARYING vec2 lookup;
flat VARYING vec2 level;
#ifdef SHORE
centroid VARYING vec3 sheen;
#endif
#endif
#ifdef MEDIUM
// The place in the grain's texture, and how strong the grain is.
centroid VARYING vec4 grain;
// Whether the triangle is a cliff, whether that faces east or west, and the grain's scale on it.
flat VARYING vec3 cliff;
centroid VARYING float glitter;
#endif

// Schlick's approximation of the share of light that water reflects.
float fresnel(float facing) {
    float grazing = 1.0 - saturate(facing);
    float squared = grazing * grazing;
    return 0.03 + 0.8 * squared * squared * grazing;
}

#ifdef VERTEX
// The corner's x and z, and the size.
layout(location = 0) in vec3 square;
// The finest texel in metres, and how many texels each level reaches.
uniform vec2 sharp;

// Vertices slide over this last share of a level's reach.
const float SLIDE_SHARE = 0.13;
// SIZE in ground_cache.py.
const float CACHE_TEXELS = 1024.0;
// Waves tilt toward the eye, and so show the sky from this much higher up than a mirror would.
const float WAVE_TILT = 0.13;
const float GLITTER_SHARPNESS = 36.0;
// The grain fades out at this distance, and repeats after this many cells.
const float GRAIN_M = 900.0, GRAIN_CELLS = 4.0;
// Ground is a cliff where its normal's y is less than this.
const float CLIFF_BELOW = 0.7;

float corner_height(vec2 at) {
    ivec2 cell = ivec2(floor(at / cell_m + 0.5)) & (textureSize(heights, 0) - 1);
    return max(texelFetch(heights, cell, 0).r * tallest_m, water_m);
}

// The vertex, on its way from its own corner to the coarser grid's.
vec3 morphed(vec2 own, vec2 coarse, float step_m) {
    float slide = saturate((distance(own, eye.xz) / (step_m * REACH) - (1.0 - SLIDE_SHARE)) / SLIDE_SHARE);
    return mix(vec3(own, corner_height(own)), vec3(coarse, corner_height(coarse)), slide).xzy;
}

#ifndef HIGH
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
#endif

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
    ivec2 corner = ivec2(gl_VertexID % (PATCH + 1), gl_VertexID / (PATCH + 1));
    float step_m = square.z / float(PATCH);
    vec2 own = square.xy + vec2(corner) * step_m, coarse = square.xy + vec2(corner & ~1) * step_m;
    vec3 at = morphed(own, coarse, step_m), from_eye = at - eye;
    gl_Position = to_screen * vec4(from_eye, 1.0);
    air = air_before(from_eye);
#ifdef HIGH
    place = from_eye;
#else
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
#endif
#ifdef MEDIUM
    lay_grain(at, own, step_m);
    glitter = reflected.a;
#endif
}

#elif defined(HIGH)
#include "ground.glsl"
uniform sampler2D mirror;

// How far waves push the mirror's picture about the screen: across, and up.
const vec2 RIPPLE = vec2(0.12, 0.3);
// The mirror lies at y = 0, so streams above this height reflect only the sky.
const float MIRRORED_BELOW_M = 12.0;

// The water's slope, from three scales of noise that drift in different directions.
vec2 waves_at(vec2 at) {
    return noise_at(at + time_s * vec2(1.1, 0.6), 4.0).gb * 0.1
        + noise_at(at.yx - time_s * vec2(1.7, 2.1), 16.0).bg * 0.11
        + noise_at(at + time_s * vec2(-2.0, 1.3), 128.0).gb * 0.04;
}

vec3 with_reflections(Ground ground, vec2 waves) {
    vec3 way = unit(place), normal = normalize(vec3(waves.x, 1.0, waves.y));
    vec3 bounced = reflect(way, normal);
    bounced.y = abs(bounced.y);
    vec2 ripple = vec2(dot(waves, view_right().xz), dot(waves, way.xz)) * RIPPLE;
    vec3 reflected = textureLod(mirror, gl_FragCoord.xy / screen_size + ripple, 0.0).rgb;
    reflected = mix(reflected, sky_colour(bounced) * 0.8, saturate((eye.y + place.y) / MIRRORED_BELOW_M));
    float sunward = saturate(dot(bounced, sun));
    float sparkle = pow(sunward, 700.0) * 2.4 + pow(sunward, 60.0) * 0.25;
    vec3 colour = mix(ground.colour, reflected, (0.08 + fresnel(dot(-way, normal))) * ground.wet);
    return colour + glow * (sparkle * ground.wet * ground.sunshine);
}

void main() {
    vec2 at = eye.xz + place.xz, waves = waves_at(at);
    Ground ground = ground_at(at);
    vec3 colour = ground.colour;
    if (mirrored == 0.0) colour = with_reflections(ground, waves);
    pixel = vec4(fogged(colour, air), 1.0);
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
