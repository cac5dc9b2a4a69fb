// One patch of land or water. Far vertices slide onto the next coarser grid, so levels meet
// without cracks and change without popping.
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
const float GRAIN_M = 900.0;
#endif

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

float corner_height(vec2 at) {
    ivec2 cell = ivec2(floor(at / cell_m + 0.5)) & (textureSize(heights, 0) - 1);
    return max(texelFetch(heights, cell, 0).r * tallest_m, water_m);
}

void main() {
    ivec2 corner = ivec2(gl_VertexID % (PATCH + 1), gl_VertexID / (PATCH + 1));
    float step_m = square.z / float(PATCH);
    vec2 own = square.xy + vec2(corner) * step_m, coarse = square.xy + vec2(corner & ~1) * step_m;
    float slide = saturate((distance(own, eye.xz) / (step_m * REACH) - 0.87) / 0.13);
    vec3 at = mix(vec3(own, corner_height(own)), vec3(coarse, corner_height(coarse)), slide).xzy;
    vec3 from_eye = at - eye;
    gl_Position = to_screen * vec4(from_eye, 1.0);
    air = air_before(from_eye);
#ifdef HIGH
    place = from_eye;
#else
#ifdef OPEN
    float half_block_m = square.z * 0.5;
#else
    float half_block_m = step_m;
#endif
    // However its vertices slide, a triangle stays in the block that starts at this coarse corner.
    vec2 farthest = abs(coarse + half_block_m - eye.xz) + half_block_m;
    float reach = max(max(farthest.x, farthest.y), abs(from_eye.y) * 0.8) / (sharp.x * sharp.y);
    level.x = clamp(ceil(log2(reach)), 0.0, float(LEVELS - 1));
    level.y = exp2(-level.x);
    lookup = at.xz / (sharp.x * 1024.0);

#ifdef DRY
    float sunward = 0.0;
#else
#ifdef OPEN
    vec3 sheen;
#endif
    vec3 bounced = unit(vec3(from_eye.x, abs(from_eye.y), from_eye.z));
    float share = fresnel(bounced.y);
    vec3 body = to_display(deep_water * (sunlight * sun.y + skylight));
    // Waves tilt toward the eye, and so show the sky from higher up than a mirror would.
    sheen = (sky_colour(normalize(bounced + vec3(0.0, 0.13, 0.0))) - body) * (share * air.a);
    float sunward = pow(saturate(dot(bounced, sun)), 36.0) * air.a * (1.0 - night * 0.6);
    sheen += glow * (sunward * 0.4);
#ifdef OPEN
    air.rgb += sheen;
#endif
#endif
#endif
#ifdef MEDIUM
    vec3 facing = abs(surveyed_normal(textureLod(survey, on_map(own + step_m * 0.5, survey), 0.0)));
    cliff = facing.y < 0.7 ? vec3(1.0, step(facing.z, facing.x), 0.5 * cell_m / step_m) : vec3(0.0, 0.0, 1.0);
    // From above, the baked ground has few texels for a cliff, so there the grain never fades.
    vec3 drift = sin(at.zyx * (6.2832 * vec3(83.0, 0.0, 71.0) / span_m)) * 0.45;
    grain = vec4(at / (4.0 * cell_m) + drift, air.a * air.a * max(1.0 - length(from_eye) / GRAIN_M, cliff.x));
    glitter = sunward;
#endif
}

#elif defined(HIGH)
#include "ground.glsl"
uniform sampler2D mirror;

void main() {
    vec2 at = eye.xz + place.xz;
    Ground ground = ground_at(at);
    vec2 waves = noise_at(at + time_s * vec2(1.1, 0.6), 4.0).gb * 0.1
        + noise_at(at.yx - time_s * vec2(1.7, 2.1), 16.0).bg * 0.11
        + noise_at(at + time_s * vec2(-2.0, 1.3), 128.0).gb * 0.04;
    vec3 colour = ground.colour;
    if (mirrored == 0.0) {
        vec3 way = unit(place), normal = normalize(vec3(waves.x, 1.0, waves.y));
        vec3 bounced = reflect(way, normal);
        bounced.y = abs(bounced.y);
        vec2 ripple = vec2(dot(waves, view_right().xz) * 0.12, dot(waves, way.xz) * 0.3);
        vec3 reflected = textureLod(mirror, gl_FragCoord.xy / screen_size + ripple, 0.0).rgb;
        // The mirror lies at y = 0, so streams higher up reflect only the sky.
        reflected = mix(reflected, sky_colour(bounced) * 0.8, saturate((eye.y + place.y) / 12.0));
        float sunward = saturate(dot(bounced, sun));
        float sparkle = pow(sunward, 700.0) * 2.4 + pow(sunward, 60.0) * 0.25;
        colour = mix(colour, reflected, (0.08 + fresnel(dot(-way, normal))) * ground.wet);
        colour += glow * (sparkle * ground.wet * ground.sunshine);
    }
    pixel = vec4(fogged(colour, air), 1.0);
}

#else
uniform sampler2DArray baked;
// The detail texture again, without the mipmaps that would double the cost of reading it.
uniform sampler2D grains;

void main() {
    vec4 ground = textureLod(baked, vec3(lookup * level.y, level.x), 0.0);
    vec3 colour = fogged(ground.rgb, air);
#ifdef SHORE
    colour += sheen * ground.a;
#endif
#ifdef MEDIUM
    if (grain.w > 0.0) {
#if defined(DRY)
        float wet = 0.0;
#elif defined(OPEN)
        float wet = 1.0;
#else
        float wet = ground.a;
#endif
        // Cliffs take it from the side. On water it drifts, and is the waves.
        vec2 spot = mix(grain.xz, grain.zy * vec2(1.0, 1.5), cliff.yx) * cliff.z;
        spot = wet > 0.5 ? grain.xz * 0.5 + time_s * vec2(0.03, 0.017) : spot;
        vec4 noise = (textureLod(grains, spot, 0.0) - 0.5) * grain.w;
        colour *= 1.0 + (wet > 0.5 ? noise.g * 0.36 : mix(noise.r * 0.7, noise.a * 0.36 + noise.r * 0.25, cliff.x));
#ifndef DRY
        colour += wet * glitter * saturate(noise.r * 8.0 - 0.5);
#endif
    }
#endif
    pixel = vec4(colour, 1.0);
}
#endif
