// What the maps and the noise say about a place. Every step of ground.glsl starts from this.
#include "sunshine.glsl"
#ifdef HDR
#include "ground_patchiness.glsl"
#endif

// Red is noise, green and blue are the slopes of bumps, and alpha is cracked rock.
uniform sampler2D detail;

// How many cells each scale of noise takes to repeat. Each must divide the world.
const float BROAD_CELLS = 64.0, FINE_CELLS = 8.0, FINEST_CELLS = 1.0;
const float FINEST_STRENGTH = 0.55;
// A slow wave pushes each scale about, so that its repeats never line up.
const vec2 DRIFT_WAVES_PER_WORLD = vec2(47.0, 61.0);
const float BROAD_DRIFT_CELLS = 2.0, FINE_DRIFT_CELLS = 2.6;
// The maps are read a little off the place, which hides the straight edges of their cells.
const float FINE_BEND_CELLS = 0.16, BROAD_BEND_CELLS = 0.4;
// Alpine ground takes over between these heights above the tree line.
const float ALPINE_FROM_M = -80.0, ALPINE_TO_M = 260.0;

struct Site {
    vec2 at;
    float height_m;
    // The width of ground that one pixel covers. Finer patterns fade, or they would shimmer.
    float blur_m;
    vec3 normal;
    // 0 on level ground, and 1 on a wall.
    float steep;
    // The sine of the slope.
    float incline;
    // Noise about zero at two scales, and a blend of the two.
    vec4 broad, fine;
    float rough;
    // From the maps, in 0..1. `gully` is about zero: above it in hollows, and below on ridges.
    float sunshine, openness, forest, river, dryness, gully;
    float alpine;
};

// Near enough to sin(2 pi turns), and far quicker without a GPU.
float wave(float turns) {
    float side = 1.0 - 2.0 * fract(turns);
    return 4.0 * side * (1.0 - abs(side));
}

// Noise about zero that repeats after this many cells.
vec4 noise_at(vec2 at, float cells) { return texture(detail, at / (cells * cell_m)) * 2.0 - 1.0; }

Site site_at(vec2 at) {
    Site site;
    site.at = at;
    site.height_m = height_at(at);
    site.blur_m = max(length(dFdx(at)), length(dFdy(at)));
    site.alpine = ease(ALPINE_FROM_M, ALPINE_TO_M, site.height_m - tree_line_m);

    vec2 turns = at.yx * DRIFT_WAVES_PER_WORLD / span_m;
    vec2 drift = vec2(wave(turns.x), wave(turns.y)) * cell_m;
    site.broad = noise_at(at + drift * BROAD_DRIFT_CELLS, BROAD_CELLS);
    site.fine = noise_at(at.yx + drift * FINE_DRIFT_CELLS, FINE_CELLS);
#ifdef ULTRA
    site.fine += noise_at(at, FINEST_CELLS) * FINEST_STRENGTH;
#endif
#ifdef HDR
    site.broad.r += widest_noise;
#endif
    site.rough = site.broad.r * 0.6 + site.fine.r * 0.4;

    vec2 bent = at + (site.fine.gb * FINE_BEND_CELLS + site.broad.gb * BROAD_BEND_CELLS) * cell_m;
    vec4 surveyed = texture(survey, on_map(bent, survey));
    site.normal = surveyed_normal(surveyed);
    site.steep = 1.0 - site.normal.y;
    site.incline = length(surveyed.xy - 0.502) * 2.0;
    vec3 surface = vec3(at.x, max(site.height_m, water_m), at.y);
#ifdef HDR
    site.sunshine = sun_between_clouds * land_sunshine(surface);
#else
    site.sunshine = baked_sunshine(bent) * land_sunshine(surface);
#endif
    site.openness = surveyed.a;

    vec4 covered = texture(cover, on_map(bent, cover));
    site.forest = covered.r;
    site.river = covered.g;
    site.dryness = covered.b;
    site.gully = covered.a - 0.5;
    return site;
}
