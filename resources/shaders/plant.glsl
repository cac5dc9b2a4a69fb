// Which tree or boulder stands in each cell of a grove. world/terrain/trees.py has the same rules.
#include "look.glsl"

layout(location = 0) in vec3 square;
// How far off trees stand, and boulders.
uniform vec2 reach_cells;
// Half width and height in metres, and the share of the width that the top has.
const vec3 BUILDS[5] = vec3[](
    vec3(4.8, 16.0, 0.06), vec3(6.3, 11.5, 1.0), vec3(5.5, 12.0, 1.0), vec3(2.6, 3.2, 0.9), vec3(2.6, 2.8, 0.9)
);
const float PICTURES = 8.0;
// A cell whose random number is above this has a boulder, if its ground is level enough.
const float BOULDER_ABOVE = 0.985, BOULDER_LEVEL = 0.75;
// Palms give way to oaks, each at its own height in this span.
const float PALMS_FROM_M = 20.0, PALMS_SPAN_M = 120.0;

struct Plant {
    // From the eye.
    vec3 foot;
    // With a size of 0 the cell is empty.
    float kind, size;
    vec3 albedo;
    vec4 surveyed;
    float forest;
};

// The one that this vertex belongs to.
Plant this_plant() {
    int index = gl_VertexID >> 2;
    ivec2 cell = ivec2(floor(square.xy / cell_m + 0.5)) + ivec2(index % GROVE, index / GROVE);
    vec4 random = hash(cell);
    vec2 at = (vec2(cell) + tree_place(random)) * cell_m;
    vec4 surveyed = textureLod(survey, on_map(at, survey), 0.0);
    vec3 foot = vec3(at.x, height_at(at), at.y);
    // Ground that has been cleared has no forest at all, and elsewhere there is a trace of it.
    vec4 covered = textureLod(cover, on_map(at, cover), 0.0);
    float forest = covered.r;
    bool tree = has_tree(random, forest), cleared = forest < 0.5 / 255.0 || covered.g * has_lakes > 0.5;
    bool level = surveyed_normal(surveyed).y > BOULDER_LEVEL;
    bool boulder = random.z > BOULDER_ABOVE && !cleared && fields == 0.0 && level && foot.y < snow_line_m;
    // Each grows out of its painted crown at its own distance, so that no edge is seen.
    float reach_m = (tree ? reach_cells.x : reach_cells.y) * cell_m;
    float grown = saturate((1.0 - distance(foot, eye) / reach_m) * 4.0 - random.x * 1.3);
    float size = (tree || boulder) && foot.y >= 0.5 ? (0.62 + 0.55 * fract(random.w * 7.0 + random.y)) * grown : 0.0;
    float kind = tree ? tree_kind : BOULDER;
    if (kind == PALM && foot.y > PALMS_FROM_M + PALMS_SPAN_M * random.y) kind = OAK;
    if (tree && foot.y < dry_line_m) kind = BUSH;
    vec3 foliage = wintry(leaf_colour(random)) * 1.25;
    return Plant(foot - eye, kind, size, tree ? foliage : rock, surveyed, forest);
}

// This vertex of its picture, which faces along `way` and has its lit side to the sun.
vec3 picture_corner(Plant plant, vec3 way, out vec2 spot) {
    vec3 build = BUILDS[int(plant.kind)], right = right_of(way);
    vec2 corner = quad_corner();
    corner.y = corner.y * 0.5 + 0.5;
    corner.x *= mix(1.0, build.z, corner.y);
    // Seen from above, the picture leans back so that it never shows its edge.
    vec3 up = normalize(vec3(0.0, 1.0, 0.0) + cross(right, way) * 0.8);
    spot = vec2((plant.kind + 0.5 + corner.x * (dot(right, sun) < -1e-3 ? -0.5 : 0.5)) / PICTURES, corner.y);
    return plant.foot + (right * corner.x * build.x + up * (corner.y - 0.04) * build.y) * plant.size;
}
