// Without a GPU few trees stand, so paint must make the forest. A slope is seen from below, so a
// crown that is painted pointing uphill seems to stand upright.

// A crown's half length and half width in cells, alone and in thick woods. Only the four nearest
// cells are searched, so none may reach past 0.75.
const vec2 LONE_PINE = vec2(0.6, 0.4), CROWDED_PINE = vec2(0.75, 0.62);
const vec2 LONE_CROWN = vec2(0.44), CROWDED_CROWN = vec2(0.72);
// Crowns point uphill between these sines of the slope.
const float POINTS_FROM = 0.03, POINTS_FULLY = 0.2;
const float CROWN_EDGE = 0.14, FOOT_SHADE = 0.3, TIP_LIGHT = 1.7, FLOOR_SHADE = 0.72;

struct Crown {
    vec4 random;
    // From its middle, in its own radii: uphill, and across the slope.
    vec2 spot;
    float share;
};

// The crown that is in front at this place. Lower trees hide those above them.
Crown front_crown(vec2 cells, mat2 to_slope, float pointing, float forest, float woods) {
    float is_pine = float(tree_kind == PINE);
    vec2 radii = mix(mix(LONE_CROWN, CROWDED_CROWN, woods), mix(LONE_PINE, CROWDED_PINE, woods), is_pine);
    Crown front = Crown(vec4(0.5), vec2(0.0), 0.0);
    float highest = 0.0;
    // A software driver runs both sides of an `if`, but it does leave a loop early.
    int searched = has_tree(vec4(0.0), forest) ? 4 : 0;
    for (int index = 0; index < searched; index++) {
        vec2 cell = floor(cells - 0.5) + vec2(index & 1, index >> 1);
        vec4 random = hash(ivec2(cell));
        vec2 spot = to_slope * (cells - cell - tree_place(random)) / radii;
        spot.y /= mix(1.0, max(0.55 - 0.5 * spot.x, 0.05), pointing * is_pine);
        float inside = has_tree(random, forest) ? 1.0 - length(spot) : 0.0;
        float share = saturate(inside / CROWN_EDGE), height = share * (2.0 + mix(inside, spot.x, pointing * 0.6));
        if (height > highest) front = Crown(random, spot, max(front.share, share));
        highest = max(highest, height);
    }
    return front;
}

// `near` is how far single crowns show, and `woods` how thickly they stand.
Cover with_crowns(Cover ground, Site site, float near, float woods) {
    vec2 uphill = unit(vec3(-site.normal.xz + 1e-4, 0.0)).xy;
    mat2 to_slope = mat2(uphill.x, -uphill.y, uphill.y, uphill.x);
    float pointing = ease(POINTS_FROM, POINTS_FULLY, site.incline);
    Crown crown = front_crown(site.at / cell_m + site.fine.gb * 0.06, to_slope, pointing, near > 0.0 ? site.forest : 0.0, woods);
    float shows = crown.share * near * (1.0 - ground.snow);
    float top = mix(1.0 - dot(crown.spot, crown.spot), 0.5 + 0.5 * crown.spot.x, pointing * 0.8);
    vec3 foliage = wintry(leaf_colour(crown.random)) * (mix(FOOT_SHADE, TIP_LIGHT, saturate(top)) + site.fine.r * 0.3);
    vec3 beneath = ground.albedo * (1.0 - FLOOR_SHADE * woods * near * (1.0 - snow_cover));
    vec2 outward = crown.spot * to_slope * shows;
    return Cover(mix(beneath, foliage, shows), normalize(ground.normal + vec3(outward.x, 0.0, outward.y)), ground.snow);
}
