// Detail that is finer than the baked ground, for one more texture read. Turf is seen from above,
// and a cliff from the nearer of two sides. Each pixel chooses, and the grain fades to nothing where
// the choice changes, so there is no seam. CLOSE to the eye there is a finer grit. LOW has no turf,
// and reads the grit in its place.
#include "look.glsl"

// The place in the grain's texture.
VARYING vec3 grain_place;
// Above zero on a cliff; above zero if that faces east or west; and the strengths of the sharp and
// the blurred grain.
centroid VARYING vec4 grain_shares;
#ifdef CLOSE
// The strengths of the sharp and the blurred grit.
centroid VARYING vec2 grit_shares;
#endif

#ifdef VERTEX
// How far it reaches.
uniform float grain_m;
const float GRAIN_REPEAT_M = 90.0;
// The sharp grain has given way to the blurred where a pixel is this wide, or it would shimmer.
const float SHARP_PIXEL_M = 0.9, SHARP_GRIT_PIXEL_M = 0.25;
// Makes up for the contrast that blurring takes from rock.
const float BLURRED_GAIN = 1.5;
// Ground is a cliff where its normal's y is less than this.
const float CLIFF_BELOW = 0.72;
// The larger these are, the narrower the bands in which the grain fades.
const float CLIFF_EDGE = 22.0, SIDE_EDGE = 12.0;

void lay_grain(vec3 at) {
    vec3 normal = surveyed_normal(textureLod(survey, on_map(at.xz, survey), 0.0));
    vec3 facing = at.y > water_m ? abs(normal) : vec3(0.0, 1.0, 0.0);
    // A slow wave keeps the repeats from lining up. Whole numbers keep the world's edge seamless.
    vec2 drift = sin(at.zx * (6.2832 * vec2(43.0, 37.0) / span_m)) * 0.3;
    float repeats_per_m = 2.0 * ceil(0.5 * span_m / GRAIN_REPEAT_M) / span_m;
    // Granite stands in tall blocks, and sandstone lies in thin ones.
    float layers = 0.6 + strata * 1.3;
    grain_place = at * vec3(1.0, layers, 1.0) * repeats_per_m + vec3(drift.x, 0.0, drift.y);
    float away_m = distance(at, eye), strength = 1.0 - away_m / grain_m;
    float sharp = saturate(1.3 - 1.3 * away_m * pixel_angle / SHARP_PIXEL_M);
    grain_shares.xy = vec2((CLIFF_BELOW - facing.y) * CLIFF_EDGE, (facing.x - facing.z) * SIDE_EDGE);
    grain_shares.zw = vec2(sharp, 1.0 - sharp) * saturate(strength * 4.0) * vec2(1.0, mix(1.0, BLURRED_GAIN, saturate(grain_shares.x)));
#ifdef CLOSE
    float pixel_m = away_m * pixel_angle / max(abs(dot(normal, unit(at - eye))), 0.12);
    sharp = saturate(1.2 - pixel_m / SHARP_GRIT_PIXEL_M);
    grit_shares = vec2(sharp, 1.0 - sharp) * saturate(2.0 - 2.0 * away_m / GRIT_M);
#endif
}
#else
uniform sampler2D grains;
// Turf is seen at a slant, so finer texels would only shimmer, and miss the processor's cache.
const float TURF_SCALE = 0.5, TURF_STRENGTH = 0.55;
const float GRIT_SCALE = 3.0, GRIT_STRENGTH = 0.75, GRIT_ON_CLIFFS = 0.4;

// The place as it is seen from the nearer side, and how much it counts as cliff, and as turf.
vec2 on_wall() { return vec2(grain_shares.y > 0.0 ? grain_place.z : grain_place.x, grain_place.y); }
float cliff_share() { return saturate(min(grain_shares.x, abs(grain_shares.y))); }
float turf_share() { return saturate(-grain_shares.x); }

vec4 grains_at(vec2 on_cliff, vec2 on_turf) { return textureLod(grains, grain_shares.x > 0.0 ? on_cliff : on_turf, 0.0) - 0.5; }

// About zero. `drift` moves the turf, which on water is the waves.
float grain_at(vec2 drift) {
#if defined(LOW) && defined(CLOSE)
    vec4 grain = grains_at(on_wall(), grain_place.xz * GRIT_SCALE);
    return dot(grain.rg, grain_shares.zw) * cliff_share() + dot(grain.ba, grit_shares) * (turf_share() * GRIT_STRENGTH);
#elif defined(LOW)
    return dot(textureLod(grains, on_wall(), 0.0).rg - 0.5, grain_shares.zw) * cliff_share();
#elif defined(OPEN)
    return dot(textureLod(grains, grain_place.xz * TURF_SCALE + drift, 0.0).ba - 0.5, grain_shares.zw) * TURF_STRENGTH;
#else
    vec4 grain = grains_at(on_wall(), grain_place.xz * TURF_SCALE + drift);
    return dot(grain_shares.x > 0.0 ? grain.rg : grain.ba, grain_shares.zw) * max(cliff_share(), turf_share() * TURF_STRENGTH);
#endif
}

// What is added to that on land.
float grit_at() {
#if defined(MEDIUM) && defined(CLOSE)
    vec4 grit = grains_at(on_wall() * GRIT_SCALE, grain_place.xz * GRIT_SCALE);
    return dot(grit.ba, grit_shares) * max(cliff_share() * GRIT_ON_CLIFFS, turf_share() * GRIT_STRENGTH);
#else
    return 0.0;
#endif
}
#endif
