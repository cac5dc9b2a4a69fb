// The colour of the land at a place on the map. It is baked on low and medium, and run for each
// pixel on high.
#include "look.glsl"

uniform sampler2D detail;

// Near enough to sin(2 pi turns), and far quicker without a GPU.
float wave(float turns) {
    float side = 1.0 - 2.0 * fract(turns);
    return 4.0 * side * (1.0 - abs(side));
}

// Noise about zero that repeats after this many cells, which must divide the world.
vec4 noise_at(vec2 at, float cells) { return texture(detail, at / (cells * cell_m)) * 2.0 - 1.0; }

// Steep faces take their noise from the side, or it would be smeared down them.
vec4 rock_noise(vec3 at, vec3 normal, float cells) {
    vec2 facing = normal.xz * normal.xz + 1e-5;
    facing *= facing;
    float eastward = facing.x / (facing.x + facing.y);
    return mix(noise_at(at.xy, cells), noise_at(at.zy, cells), eastward);
}

// A patchwork of crops, with hedges in alpha.
vec4 farmland(vec2 at, float blur_m) {
    // Whole multiples keep the slanted pattern seamless where the world wraps.
    vec2 plots = mat2(88.0, -32.0, 48.0, 112.0) * at / span_m;
    plots.x += fract(floor(plots.y) * 0.375);
    vec4 rolled = dice(ivec2(floor(plots)) & 7) + dice(ivec2(floor(plots)).yx & 7).wzyx;
    float crop = fract(rolled.x + floor(plots.y) * 0.125);
    vec3 colour = crop < 0.3 ? grass * 1.15 : crop < 0.5 ? grass * vec3(0.6, 0.8, 0.7)
        : crop < 0.72 ? dry_grass * vec3(1.5, 1.2, 0.8) : crop < 0.8 ? vec3(0.62, 0.5, 0.03)
        : crop < 0.9 ? vec3(0.17, 0.1, 0.055) : dry_grass;
    float furrows = wave((rolled.y > 1.0 ? plots.x : plots.y) * 30.0) * saturate(1.0 - blur_m * 0.45);
    vec2 inside = (0.5 - abs(fract(plots) - 0.5)) * 190.0;
    float hedge = saturate((3.0 - min(inside.x, inside.y)) / max(blur_m, 1.0) + 0.4);
    return vec4(colour * (0.8 + 0.2 * rolled.z + furrows * 0.1), hedge);
}

struct Ground {
    vec3 colour;
    // How much of it is open water, and how much sun falls on it.
    float wet;
    float sunshine;
};

Ground ground_at(vec2 at) {
    float blur_m = max(length(dFdx(at)), length(dFdy(at)));
    // Each scale of noise is pushed about by a slow wave, so that its repeats never line up.
    vec2 drift = vec2(wave(at.y * 47.0 / span_m), wave(at.x * 61.0 / span_m)) * cell_m;
    vec4 broad = noise_at(at + drift * 2.0, 64.0), fine = noise_at(at.yx + drift * 2.6, 8.0);
#ifdef HIGH
    vec4 finest = noise_at(at, 1.0);
    fine += finest * 0.55;
    broad.r += noise_at(at.yx, 512.0).r * 0.4;
#endif
    // Bending the lookups a little hides the straight edges of the maps' cells.
    vec2 bent = at + (fine.gb * 0.16 + broad.gb * 0.4) * cell_m;
    vec4 surveyed = texture(survey, on_map(bent, survey));
    vec4 covered = texture(cover, on_map(bent, cover));
    float height = height_at(at);
    vec3 normal = surveyed_normal(surveyed);
    float steep = 1.0 - normal.y, gully = covered.a - 0.5, rough = broad.r * 0.6 + fine.r * 0.4;

    vec3 albedo = mix(grass, dry_grass, saturate(covered.b * 1.5 - 0.45 + broad.r * 0.7));
    albedo *= 1.0 + fine.r * 0.45;
#ifndef UNFARMED
    if (fields > 0.0) {
        vec4 crops = farmland(at + broad.gb * 3.0, blur_m);
        float tilled = fields * ease(0.09, 0.05, steep) * ease(1.0, 2.5, height / max(beach_m, 0.01));
        albedo = mix(albedo, mix(crops.rgb * (1.0 + fine.r * 0.2), leaves * (0.7 + fine.r), crops.a), tilled);
    }
#endif
    float alpine = ease(-80.0, 260.0, height - tree_line_m);
    albedo = mix(albedo, dry_grass * (0.8 + fine.r * 0.3), alpine * 0.6);
    float beach = ease(1.25, 0.75, height / max(beach_m, 0.01) + rough * 0.6);
    albedo = mix(albedo, sand * (1.0 + fine.r * 0.12) * mix(0.62, 1.0, saturate(height * 1.5)), beach);

    vec4 crag = rock_noise(vec3(at.x, height * 1.5, at.y), normal, 16.0);
#ifdef HIGH
    crag = crag * 0.8 + rock_noise(vec3(at.x, height, at.y), normal, 4.0) * 0.55;
#endif
    crag = mix(vec4(fine.rgb, broad.a * 0.6 + fine.a * 0.6), crag, ease(0.06, 0.2, steep));
    float layer = height + broad.r * 3.0 / max(strata, 0.1) + covered.b * 20.0;
    float bands = wave(layer * 0.0132) * 0.5 + wave(layer * 0.0334 + 0.16) * 0.35 * saturate(2.0 - blur_m * 0.15)
        + wave(layer * 0.1066) * 0.3 * saturate(1.3 - blur_m * 0.3);
    vec3 stone = mix(dark_rock, rock, saturate(0.55 + crag.a * 0.7 + broad.r * 0.55 + broad.a * 0.5 + (covered.b - 0.5) * 0.6 + bands * strata));
    stone *= (1.0 + crag.r * 0.3) * (1.0 + (covered.b - 0.5) * vec3(0.35, 0.1, -0.2));
    // Jungle clings to slopes that would be bare anywhere else.
    float jungle = tree_kind == 2.0 ? 0.2 : 0.0;
    float bare = ease(0.28, 0.34, steep + rough * 0.2 + alpine * 0.2 - gully * 0.1 - covered.r * 0.1 - jungle);
    // Scree gathers in the gullies above the trees.
    stone = mix(stone, rock * (1.12 + fine.r * 0.4), ease(0.08, 0.3, gully) * alpine * 0.7);
    albedo = mix(albedo, stone, bare);

    float snow = height - snow_line_m + rough * 110.0 + gully * 260.0 - dot(normal.xz, sun.xz) * 70.0;
    snow = ease(-12.0, 12.0, snow - ease(0.3, 0.75, steep + crag.a * 0.2 + broad.a * 0.2) * 520.0);
    albedo = mix(albedo, vec3(1.25, 1.28, 1.35), snow);
    vec2 bumps = mix(fine.gb * 0.13 + broad.gb * 0.12, crag.gb * 0.6 + broad.gb * 0.75, bare * (1.0 - snow));
    normal = normalize(normal - vec3(bumps.x, 0.0, bumps.y));

    // Near, each tree has a crown and a shadow. Far off, they blend into their mean.
    float near = saturate(1.7 - blur_m / cell_m * 2.4);
    vec4 rolled = dice(ivec2(floor(at / cell_m)));
    vec2 from_trunk = fract(at / cell_m) - tree_place(rolled) + fine.gb * 0.12;
    float crown = has_tree(rolled, covered.r) ? ease(0.44, 0.3, length(from_trunk)) : 0.0;
    float woods = ease(0.05, 0.8, covered.r) * (1.0 - snow);
    albedo = mix(albedo, leaves * (0.62 + rough * 0.7), woods * mix(0.97, 0.8, near));
    albedo = mix(albedo, leaf_colour(rolled) * (0.85 + fine.r * 0.5), crown * near * (1.0 - snow));
    normal = normalize(normal + vec3(from_trunk.x, 0.0, from_trunk.y) * (crown * near * 3.0));

    float sunshine = surveyed.b, openness = surveyed.a;
    vec3 light = sunlight * (max(dot(normal, sun), 0.0) * sunshine);
    light += mix(groundlight, skylight, 0.5 + 0.5 * normal.y) * (0.3 + openness);
    vec3 colour = albedo * light;

    float stream = ease(0.5, 0.56, covered.g + rough * 0.07);
    float heat = lava * ease(1.0, 5.0, height / max(tree_line_m, 0.01));
    float flow = gully * 1.3 + covered.g * 0.6 + heat * 0.5 + broad.r * 0.2 + (covered.b + gully - 0.5) * 1.3 - 0.95;
    float molten = ease(0.0, 0.08, flow + rough * 0.12) * saturate(heat * 12.0);
    colour += albedo * vec3(4.0, 0.7, 0.1) * (ease(-0.4, 0.1, flow) * saturate(heat * 6.0) * 0.6);
    stream *= (1.0 - snow) * (1.0 - lava) * step(0.0, water_m);
    colour = mix(colour, mix(vec3(1.2, 0.04, 0.003), vec3(4.0, 0.7, 0.04), saturate(fine.a + flow * 1.5)), molten);

    // Light dies away in water, red first, so that the bed shows in the shallows.
    float depth = max(water_m - height, stream * 3.5 - 0.5);
    float wet = max(saturate((water_m - height) / max(blur_m * 0.12, 0.25) + 0.5), stream);
    vec3 on_water = sunlight * (sun.y * (0.35 + 0.65 * sunshine)) + skylight;
    vec3 water = mix(sand, shallows, saturate(depth * 0.45 + 0.25)) * (1.0 + fine.a * 0.12);
    water = mix(deep_water, water * 0.8, exp(-max(depth, 0.0) * (0.13 + broad.r * 0.05)));
#ifdef HIGH
    float surge = sin(time_s * 1.3 + broad.r * 9.0) * 2.5;
#else
    float surge = 0.0;
#endif
    float from_shore_m = depth / (length(surveyed.xy - 0.502) * 2.0 + 0.004);
    float foam = ease(7.0, 1.5, from_shore_m + fine.r * 7.0 + surge) * (1.0 - stream) * 0.6;
    water = mix(water * (1.0 + broad.g * 0.1), vec3(0.9), foam);
    colour = mix(colour, water * on_water, wet);
    return Ground(to_display(colour), wet * (1.0 - foam), sunshine);
}
