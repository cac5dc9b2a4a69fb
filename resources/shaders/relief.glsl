// The relief of rock, turf and snow, which is finer than the land's maps and meshes hold.
#include "frame.glsl"

// Red and green are slopes, and blue is brightness. Stone's alpha is how far it stands out, turf's
// is its flowers and pebbles, and the waves' is foam.
uniform sampler2D stone, turf, waves;

// How far each scale of stone takes to repeat.
const float CRAGS_M = 430.0, LEDGES_M = 53.0, CHIPS_M = 7.3;
const float HUMMOCKS_M = 31.0, TUFTS_M = 3.7, DRIFTS_M = 23.0;
const float ROCK_TILT = 1.5;

struct Relief {
    // The way that the surface rises, which tilts its normal.
    vec3 slope;
    // Both are about zero.
    float brightness, height;
};

// A tile of about this size that fits the world, so that there is no seam where it wraps.
vec4 tiled(sampler2D tile, vec2 at, float size_m) {
    return texture(tile, at * (max(floor(span_m / size_m), 1.0) / span_m)) * 2.0 - 1.0;
}

// Triplanar mapping: the stone is laid on from the east, from above and from the south.
Relief stone_at(vec3 at, vec3 weights, float size_m) {
    vec4 east = tiled(stone, at.zy, size_m) * weights.x;
    vec4 above = tiled(stone, at.xz, size_m) * weights.y;
    vec4 south = tiled(stone, at.xy, size_m) * weights.z;
    vec4 all_three = east + above + south;
    return Relief(vec3(above.r + south.r, east.g + south.g, east.r + above.g), all_three.b, all_three.a);
}

Relief joined(Relief coarse, Relief fine, float share) {
    return Relief(coarse.slope + fine.slope * share, coarse.brightness + fine.brightness * share, coarse.height + fine.height * share);
}

Relief rock_relief(vec3 at, vec3 normal) {
    vec3 weights = normal * normal;
    weights *= weights;
    // Of length one, and not of sum one, so that a blend has as much contrast as its parts.
    weights = unit(weights);
#ifdef ULTRA
    Relief crags = joined(stone_at(at, weights, CRAGS_M), stone_at(at, weights, LEDGES_M), 0.7);
    return joined(crags, stone_at(at, weights, CHIPS_M), 0.5);
#else
    // The ledges come from the sides alone, which spares a reading. Level rock has only crags.
    vec3 sides = unit(vec3(weights.x, 0.0, weights.z)) * ease(0.97, 0.85, abs(normal.y));
    return joined(stone_at(at, weights, CRAGS_M * 0.65), stone_at(at, vec3(sides.x, 0.0, sides.z), LEDGES_M * 0.35), 0.8);
#endif
}

// Its height is where the flowers are.
Relief turf_relief(vec2 at) {
    vec4 hummocks = tiled(turf, at, HUMMOCKS_M), tufts = tiled(turf, at.yx, TUFTS_M);
    vec2 slope = hummocks.rg * 0.4 + tufts.gr;
    return Relief(vec3(slope.x, 0.0, slope.y), hummocks.b * 0.4 + tufts.b, tufts.a * saturate(hummocks.b * 4.0));
}

// The wind shapes snow and sand as it does water.
Relief drift_relief(vec4 ripples) { return Relief(vec3(ripples.r, 0.0, ripples.g), ripples.b, ripples.b); }

// The sky is brightest overhead and toward the sun, so even in shade a bump has a light side.
float skylit_side(vec3 tilted_normal, vec3 normal) {
    return max(1.0 + dot(tilted_normal - normal, vec3(sun.x * 0.35, 0.65, sun.z * 0.35)), 0.3);
}

vec3 tilted(vec3 normal, vec3 slope) { return unit(normal - slope + normal * dot(normal, slope)); }

// What the relief leaves of a rock's colour, and of the sky's light in its cracks.
float rock_shade(Relief relief) { return max(1.0 + relief.brightness * 0.36, 0.15); }
float rock_openness(Relief relief) { return clamp(1.0 + relief.height * 0.75, 0.25, 1.3); }
