// What covers the land, as layers from the bottom up: grass, fields, sand, rock, snow and trees.
// Small factors on a noise only mottle a colour. The values that shape a landscape are named.
#include "ground_site.glsl"

// Rows of plots across the world. Whole numbers keep the slanted pattern seamless where it wraps.
const mat2 PLOTS_PER_WORLD = mat2(88.0, -32.0, 48.0, 112.0);
const float PLOT_M = 190.0, HEDGE_M = 3.0, FURROWS_PER_PLOT = 30.0;
const vec3 RAPESEED = vec3(0.62, 0.5, 0.03), PLOUGHED = vec3(0.17, 0.1, 0.055);
// Pairs like these are the two ends of a fade, in `Site.steep`.
const float FARMED_STEEP = 0.05, UNFARMED_STEEP = 0.09;
const float CRAGGY_FROM = 0.06, CRAGGY_TO = 0.2;
const float BARE_FROM = 0.28, BARE_TO = 0.34;
const float SNOW_SLIDES_FROM = 0.3, SNOW_SLIDES_TO = 0.75;
// Jungle clings to slopes that are this much steeper than those that are bare elsewhere.
const float JUNGLE_GRIP = 0.2;
const float ALPINE_DRYNESS = 0.6, WET_SAND_SHADE = 0.62;
const float CRAG_CELLS = 16.0, SMALL_CRAG_CELLS = 4.0;
// Thick, middling and thin layers of rock, in layers to the metre.
const vec3 STRATA_PER_M = vec3(0.0132, 0.0334, 0.1066);
const float LEAST_CANYON_M = 500.0, STONY_FADE_M = 200.0, GLACIER_M = 550.0;
const vec3 WITHERED = vec3(0.2, 0.18, 0.14);
const float SCREE_FROM_GULLY = 0.08, SCREE_TO_GULLY = 0.3;
// How far each of these moves the snow line, and the half width of its edge.
const float SNOW_NOISE_M = 110.0, SNOW_GULLY_M = 260.0, SNOW_SUNNY_SIDE_M = 70.0;
const float SNOW_CLIFF_M = 520.0, SNOW_EDGE_M = 12.0;
// A fresh fall lies on ground up to this steep, and whitens this share of a crown seen from above.
const float FRESH_SNOW_FULL = 0.27, FRESH_SNOW_NONE = 0.36, SNOW_ON_CROWNS = 0.2;
// A tree's crown fades out between these distances from its trunk.
const float CROWN_INNER_CELLS = 0.3, CROWN_OUTER_CELLS = 0.44, CROWN_ROUNDNESS = 3.0;
const float CROWN_LIGHTNESS = 1.1, TREE_SHADE = 0.55;

struct Cover {
    // The share of light that it reflects.
    vec3 albedo;
    vec3 normal;
    float snow;
};

// A patchwork of crops, with hedges in alpha.
vec4 crops_at(vec2 at, float blur_m) {
    vec2 plots = PLOTS_PER_WORLD * at / span_m;
    plots.x += fract(floor(plots.y) * 0.375);
    vec4 random = hash(ivec2(floor(plots)) & 7) + hash(ivec2(floor(plots)).yx & 7).wzyx;
    float crop = fract(random.x + floor(plots.y) * 0.125);
    vec3 colour = crop < 0.3 ? grass * 1.15
        : crop < 0.5 ? grass * vec3(0.6, 0.8, 0.7)
        : crop < 0.72 ? dry_grass * vec3(1.5, 1.2, 0.8)
        : crop < 0.8 ? RAPESEED
        : crop < 0.9 ? PLOUGHED
        : dry_grass;
    float across = random.y > 1.0 ? plots.x : plots.y;
    float furrows = wave(across * FURROWS_PER_PLOT) * saturate(1.0 - blur_m * 0.45);
    vec2 inside_m = (0.5 - abs(fract(plots) - 0.5)) * PLOT_M;
    float hedge = saturate((HEDGE_M - min(inside_m.x, inside_m.y)) / max(blur_m, 1.0) + 0.4);
    return vec4(colour * (0.8 + 0.2 * random.z + furrows * 0.1), hedge);
}

// Where the strata are strongest, they are also bare and of many colours.
float canyon_walls() { return ease(0.6, 0.9, strata); }

// The thick formations of a canyon, from its floor up: dark schist, grey shale, red walls and a pale cap.
vec3 in_formations(vec3 colour, Site site) {
    float up = (site.height_m + site.broad.r * 25.0) / max(tallest_m, LEAST_CANYON_M);
    vec3 tint = mix(vec3(0.4, 0.62, 0.95), vec3(0.72, 1.15, 1.35), ease(0.17, 0.2, up));
    tint = mix(tint, vec3(1.08, 1.0, 1.0), ease(0.25, 0.3, up));
    tint = mix(tint, vec3(0.95, 0.74, 0.68), ease(0.48, 0.52, up));
    tint = mix(tint, vec3(1.3, 2.2, 2.6), ease(0.66, 0.675, up));
    tint = mix(tint, vec3(1.0, 1.55, 1.85), ease(0.74, 0.78, up));
    return colour * mix(vec3(1.0), tint, canyon_walls() * step(LEAST_CANYON_M, tallest_m));
}

// Above the line of stone, scree and moraine take the place of turf.
float stony(Site site) { return ease(-STONY_FADE_M, STONY_FADE_M, site.height_m - rock_line_m + site.rough * 500.0); }

// Grass, with fields where it is level, dry turf on the heights and sand by the water.
vec3 soil_colour(Site site) {
    float mottle = site.fine.r, beach_heights = site.height_m / max(beach_m, 0.01);
    vec3 albedo = mix(grass, dry_grass, saturate(site.dryness * 1.5 - 0.45 + site.broad.r * 0.7));
    // A canyon's slopes are the rubble of its walls.
    albedo = mix(albedo, in_formations(rock * 0.8, site), canyon_walls() * ease(0.0, 0.12, site.steep + 0.04) * ease(0.4, 0.8, site.dryness) * 0.85);
    albedo *= 1.0 + mottle * 0.45;
#ifndef UNFARMED
    if (fields > 0.0) {
        vec4 crops = crops_at(site.at + site.broad.gb * 3.0, site.blur_m);
        vec3 farm = mix(crops.rgb * (1.0 + mottle * 0.2), leaves * (0.7 + mottle), crops.a);
        float level = ease(UNFARMED_STEEP, FARMED_STEEP, site.steep);
        albedo = mix(albedo, farm, fields * level * ease(1.0, 2.5, beach_heights));
    }
#endif
    albedo = mix(albedo, dry_grass * (0.8 + mottle * 0.3), site.alpine * ALPINE_DRYNESS);
    albedo = mix(albedo, mix(dark_rock, rock, 0.72 + site.rough * 0.7 + site.gully * 0.5), stony(site));
    float dampness = mix(WET_SAND_SHADE, 1.0, saturate(site.height_m * 1.5));
    float beach = ease(1.25, 0.75, beach_heights + site.rough * 0.6);
    return mix(albedo, sand * (1.0 + mottle * 0.12) * dampness, beach);
}

// Steep faces take their noise from the side, or it would be smeared down them.
vec4 side_noise(vec3 at, vec3 normal, float cells) {
    vec2 facing = normal.xz * normal.xz + 1e-5;
    facing *= facing;
    float eastward = facing.x / (facing.x + facing.y);
    return mix(noise_at(at.xy, cells), noise_at(at.zy, cells), eastward);
}

// The noise for rock: from above on gentle ground, and from the side on cliffs.
vec4 crag_noise(Site site) {
    vec3 at = vec3(site.at.x, site.height_m, site.at.y);
    vec4 side = side_noise(at * vec3(1.0, 1.5, 1.0), site.normal, CRAG_CELLS);
#ifdef ULTRA
    side = side * 0.8 + side_noise(at, site.normal, SMALL_CRAG_CELLS) * 0.55;
#elif !defined(HDR)
    // Baked from above, it would be soft blotches. Crags and grain take its place.
    side *= 0.5;
#endif
    vec4 above = vec4(site.fine.rgb, site.broad.a * 0.6 + site.fine.a * 0.6);
    return mix(above, side, ease(CRAGGY_FROM, CRAGGY_TO, site.steep));
}

// Level bands of lighter and darker rock. The thinner ones fade with distance.
float rock_bands(Site site) {
    float layer_m = site.height_m + site.broad.r * 3.0 / max(strata, 0.1) + site.dryness * 20.0;
    vec3 turns = layer_m * STRATA_PER_M;
    return wave(turns.x) * 0.5
        + wave(turns.y + 0.16) * 0.35 * saturate(2.0 - site.blur_m * 0.15)
        + wave(turns.z) * 0.3 * saturate(1.3 - site.blur_m * 0.3);
}

vec3 rock_colour(Site site, vec4 crag) {
    float warmth = site.dryness - 0.5;
    float lightness = 0.55 + crag.a * 0.7 + site.broad.r * 0.55 + site.broad.a * 0.5 + warmth * 0.6;
    vec3 stone = mix(dark_rock, rock, saturate(lightness + rock_bands(site) * strata));
    stone *= (1.0 + crag.r * 0.3) * (1.0 + warmth * vec3(0.35, 0.1, -0.2));
    stone = in_formations(stone, site);
    // Scree gathers in the gullies above the trees.
    float scree = ease(SCREE_FROM_GULLY, SCREE_TO_GULLY, site.gully) * site.alpine * 0.7;
    return mix(stone, rock * (1.12 + site.fine.r * 0.4), scree);
}

// Rock shows on steep ground, sooner on the heights, and later in gullies and under trees.
float rock_share(Site site) {
    float exposure = site.steep + site.rough * 0.2 + site.alpine * 0.2 - site.gully * 0.1 - site.forest * 0.1;
    exposure += stony(site) * 0.02 + canyon_walls() * 0.13;
    return ease(BARE_FROM, BARE_TO, exposure - (tree_kind == PALM ? JUNGLE_GRIP : 0.0));
}

// Snow reaches lower in gullies and on the north side, and slides off cliffs.
float snow_share(Site site, vec4 crag) {
    float above_m = site.height_m - snow_line_m + site.rough * SNOW_NOISE_M + site.gully * SNOW_GULLY_M
        - site.normal.z * SNOW_SUNNY_SIDE_M;
    if (rock_line_m < 9000.0) {
        // Glaciers run down the valleys of high mountains, whose steepest faces are bare at any height.
        above_m += ease(0.12, 0.02, site.steep) * ease(0.85, 0.7, site.openness) * clamp(tallest_m - snow_line_m - 400.0, 0.0, GLACIER_M);
        above_m = min(above_m, SNOW_CLIFF_M * 0.18 + max(site.gully, -0.15) * SNOW_GULLY_M);
    }
    float cliff = ease(SNOW_SLIDES_FROM, SNOW_SLIDES_TO, site.steep + crag.a * 0.2 + site.broad.a * 0.2);
    return ease(-SNOW_EDGE_M, SNOW_EDGE_M, above_m - cliff * SNOW_CLIFF_M);
}

// In snowy weather. Waves wash it off the shore, and lava melts it. Tussocks and hedges show through.
float fresh_snow_share(Site site, vec4 crag, vec3 soil) {
    float lies = ease(FRESH_SNOW_NONE, FRESH_SNOW_FULL, site.steep + crag.a * 0.3 + crag.r * 0.15 - site.gully * 0.25);
    float depth = 1.0 + site.fine.r * 0.9 + site.broad.r * 0.5 + site.gully - ease(0.09, 0.04, soil.g) * fields * 0.8;
    float hot = lava * ease(1.0, 3.0, site.height_m / max(tree_line_m, 0.01));
    return snow_cover * lies * ease(0.1, 0.6, depth) * saturate(site.height_m * 2.0 - 0.4 + site.rough) * (1.0 - hot);
}

vec3 snowed_on(vec3 foliage) { return mix(wintry(foliage), SNOW, snow_cover * SNOW_ON_CROWNS); }

// Bump mapping: the noise's slope tilts the normal, and far more on bare rock.
vec3 bumped_normal(Site site, vec4 crag, float bare) {
    vec2 gentle = site.fine.gb * 0.13 + site.broad.gb * 0.12;
    vec2 bumps = mix(gentle, crag.gb * 0.6 + site.broad.gb * 0.75, bare);
    return normalize(site.normal - vec3(bumps.x, 0.0, bumps.y));
}

// Near, each tree has a round crown. Far off, they blend into their mean.
float crowns_shown(Site site) { return saturate(1.7 - site.blur_m / cell_m * 2.4); }

#ifdef HDR
// Trees stand far out, so only the ground beyond and between them is painted.
Cover with_crowns(Cover ground, Site site, float near, float woods) {
    vec4 random = hash(ivec2(floor(site.at / cell_m)));
    vec2 from_trunk = fract(site.at / cell_m) - tree_place(random) + site.fine.gb * 0.12;
    float crown = has_tree(random, site.forest) ? ease(CROWN_OUTER_CELLS, CROWN_INNER_CELLS, length(from_trunk)) * near : 0.0;
    // Near the eye a painted crown would lie at its tree's foot like a mat, so there it is only shade.
    float afar = ease(200.0, 600.0, distance(vec3(site.at.x, site.height_m, site.at.y), eye));
    float beneath = crown * ease(CROWN_OUTER_CELLS, 0.05, length(from_trunk));
    ground.albedo *= 1.0 - beneath * (1.0 - afar) * TREE_SHADE;
    crown *= afar;
    vec3 foliage = snowed_on(leaf_colour(random)) * (CROWN_LIGHTNESS + site.fine.r * 0.5);
    vec3 outward = vec3(from_trunk.x, 0.0, from_trunk.y) * (crown * CROWN_ROUNDNESS);
    return Cover(mix(ground.albedo, foliage, crown * (1.0 - ground.snow)), normalize(ground.normal + outward), ground.snow);
}
#else
#include "painted_forest.glsl"
#endif

Cover with_trees(Cover ground, Site site) {
    float near = crowns_shown(site), woods = ease(0.05, 0.8, site.forest) * (1.0 - ground.snow);
    ground.albedo = mix(ground.albedo, snowed_on(leaves) * (0.62 + site.rough * 0.7), woods * mix(0.97, 0.8 - 0.4 * snow_cover, near));
    return with_crowns(ground, site, near, woods);
}

Cover cover_of(Site site) {
    vec4 crag = crag_noise(site);
    float bare = rock_share(site), snow = snow_share(site, crag);
    vec3 soil = soil_colour(site);
    float white = max(snow, fresh_snow_share(site, crag, soil));
    // What shows through a fresh fall is withered.
    vec3 albedo = mix(mix(mix(soil, WITHERED, snow_cover * 0.8), rock_colour(site, crag), bare), SNOW, white);
    // Only the lasting snow has no trees.
    Cover land = with_trees(Cover(albedo, bumped_normal(site, crag, bare * (1.0 - white)), snow), site);
    return Cover(land.albedo, land.normal, white);
}
