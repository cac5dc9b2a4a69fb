// Keeps a globe's map crisp when its texels are larger than the screen's pixels.
#include "frame.glsl"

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

vec3 hashed(ivec3 cell) {
    uvec3 bits = uvec3(cell + 65536) * 1664525u + 1013904223u;
    bits += bits.yzx * bits.zxy;
    bits ^= bits >> 16u;
    bits.x += bits.y * bits.z;
    bits.yz += bits.zx * bits.xy;
    return vec3(bits >> 8u) / 8388608.0 - 1.0;
}

// Three values in -1..1.
vec3 value_noise(vec3 at) {
    vec3 share = fract(at), sum = vec3(0.0);
    share *= share * (3.0 - 2.0 * share);
    for (int index = 0; index < 8; index++) {
        ivec3 corner = ivec3(index, index >> 1, index >> 2) & 1;
        vec3 weight = mix(1.0 - share, share, vec3(corner));
        sum += hashed(ivec3(floor(at)) + corner) * (weight.x * weight.y * weight.z);
    }
    return sum;
}

// Made-up detail finer than a texel, at a place on the unit sphere. With `streaks` it runs east and west.
vec3 grain_at(vec3 local, float texels_round, float streaks) {
    vec3 at = local * (texels_round / 12.0) * mix(vec3(1.0), vec3(0.25, 1.0, 0.25), streaks), sum = vec3(0.0);
    float per_pixel = length(fwidth(at)), strength = 1.0;
    for (int octave = 0; octave < 3; octave++) {
        sum += value_noise(at) * (strength * ease(0.9, 0.3, per_pixel));
        at *= 2.3, per_pixel *= 2.3, strength *= 0.65;
    }
    return sum;
}

// The grain frays the map's soft edges.
vec4 crisp(sampler2D map, vec2 at, vec3 grain) {
    vec2 size = vec2(textureSize(map, 0));
    float magnified = ease(1.4, 0.8, length(fwidth(at * size)));
    return mix(texture(map, at), bicubic(map, at + grain.xy * 0.7 / size), magnified);
}
