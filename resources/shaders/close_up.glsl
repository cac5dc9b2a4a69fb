// The tools for making up detail that is finer than a globe's map. Places are on the unit sphere.
#include "frame.glsl"

const float TAU = 6.2831853;
// Each octave is turned against the last, so that no grid shows.
const mat3 OCTAVE_TURN = mat3(0.0, 0.8, 0.6, -0.8, 0.36, -0.48, -0.6, -0.48, 0.64);

// What a close-up finds at a pixel. `slope` points uphill.
struct Surface { vec4 ground; vec3 slope; };

// How much of the sphere one pixel covers.
float pixel_size(vec3 at) { return max(max(length(dFdx(at)), length(dFdy(at))), 2e-5); }

// Detail fades out as its waves shrink to a few pixels, so that it never glitters.
float resolved(float frequency, float pixel_width) { return ease(0.6, 0.3, frequency * pixel_width); }

// Four values in 0..1, one for each key.
vec4 hashed(uvec4 keys) {
    keys = (keys ^ (keys >> 15u)) * 2246822519u;
    keys = (keys ^ (keys >> 13u)) * 3266489917u;
    return vec4(keys >> 8u) / 16777216.0;
}

const uvec3 STRIDES = uvec3(73856093u, 19349663u, 83492791u);

uint key_of(vec3 cell) {
    uvec3 spread = uvec3(ivec3(cell) + 65536) * STRIDES;
    return spread.x + spread.y + spread.z;
}

vec4 hashed(vec3 cell) { return hashed(key_of(cell) * uvec4(1u, 3u, 5u, 7u)); }

// Value noise: its gradient, and then its value in -1..1.
vec4 value_noise(vec3 at) {
    vec3 f = fract(at), share = f * f * (3.0 - 2.0 * f), rate = 6.0 * f * (1.0 - f);
    uvec4 corners = key_of(floor(at)) + uvec4(0u, STRIDES.x, STRIDES.y, STRIDES.x + STRIDES.y);
    vec4 near = hashed(corners), along_z = hashed(corners + STRIDES.z) - near, face = near + along_z * share.z;
    vec2 along_y = face.zw - face.xy, edge = face.xy + along_y * share.y;
    vec2 z_edge = mix(along_z.xy, along_z.zw, share.y);
    vec3 gradient = vec3(edge.y - edge.x, mix(along_y.x, along_y.y, share.x), mix(z_edge.x, z_edge.y, share.x));
    return vec4(gradient * rate, mix(edge.x, edge.y, share.x) - 0.5) * 2.0;
}

// A sum of noises: its value, its gradient, and the slope of hills that have a crest where each is 0.
struct Fractal { float value; vec3 gradient, crested; };

// Octaves from this frequency down to the pixels, each `gain` times as strong as the last.
Fractal fractal(vec3 at, float frequency, float gain, float pixel_width) {
    Fractal sum = Fractal(0.0, vec3(0.0), vec3(0.0));
    mat3 turn = OCTAVE_TURN;
    for (float strength = 1.0; frequency * pixel_width < 0.6; frequency *= 2.1, strength *= gain) {
        // The larger octaves bend the smaller ones.
        vec4 octave = value_noise(turn * at * frequency + sum.value * 0.3) * (strength * resolved(frequency, pixel_width));
        vec3 gradient = octave.xyz * turn;
        sum.value += octave.w;
        sum.gradient += gradient;
        sum.crested -= gradient * clamp(octave.w / (strength * frequency * pixel_width), -1.0, 1.0);
        turn *= OCTAVE_TURN;
    }
    return sum;
}

// Catmull-Rom, from nine bilinear reads.
vec4 bicubic(sampler2D map, vec2 at) {
    vec2 size = vec2(textureSize(map, 0)), corner = floor(at * size - 0.5) + 0.5, f = at * size - corner;
    vec2 before = f * (f * (1.0 - 0.5 * f) - 0.5), after = f * f * (0.5 * f - 0.5), middle = 1.0 - before - after;
    vec2 weights[3] = vec2[](before, middle, after);
    vec2 places[3] = vec2[](corner - 1.0, corner + f * (0.5 + f * (2.0 - 1.5 * f)) / middle, corner + 2.0);
    vec4 sum = vec4(0.0);
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            sum += textureLod(map, vec2(places[column].x, places[row].y) / size, 0.0) * (weights[column].x * weights[row].y);
        }
    }
    return saturate(sum);
}

// Where a place lies on a map of the world.
vec2 spot_of(vec3 at) { return vec2(atan(-at.z, at.x + TINY) / TAU + 0.5, atan(length(at.xz), at.y) / TAU * 2.0); }

// A texel's width at the equator.
float texel_size(sampler2D map) { return TAU / float(textureSize(map, 0).x); }

// The map at a `moved` spot, where its texels are larger than pixels. Elsewhere mipmaps serve.
vec4 magnified(sampler2D map, vec2 spot, vec2 moved, float pixel_width) {
    return mix(texture(map, spot), bicubic(map, moved), ease(1.2, 0.7, pixel_width / texel_size(map)));
}

// Turns soft changes of brightness into terraces with plain edges, by this much in 0..1.
vec3 terraced(vec3 colour, float ragged, float strength) {
    const float STEPS = 14.0;
    float brightness = max(luminance(colour), 0.02), level = brightness * STEPS + ragged;
    float stepped = floor(level) + ease(0.42, 0.58, fract(level));
    return colour * (1.0 + strength * (stepped - level) / (STEPS * brightness));
}
