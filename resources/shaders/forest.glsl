// A grove: one upright picture of a tree or a boulder for each cell that has one.
#include "fog.glsl"
#include "sunshine.glsl"

VARYING vec2 spot;
// What the picture's red and green are multiplied by, and the light of the air.
flat VARYING vec3 sunny;
flat VARYING vec3 shady;
flat VARYING vec3 veil;

#ifdef VERTEX
layout(location = 0) in vec3 square;
// Half width and height in metres, and the share of the width that the top has.
const vec3 BUILDS[5] = vec3[](
    vec3(4.8, 16.0, 0.06), vec3(6.3, 11.5, 1.0), vec3(5.5, 12.0, 1.0), vec3(2.6, 3.2, 0.9), vec3(2.6, 2.8, 0.9)
);
const float PICTURES = 8.0;
// A cell whose random number is above this has a boulder, if its ground is level enough.
const float BOULDER_ABOVE = 0.985, BOULDER_LEVEL = 0.75;
// Palms give way to oaks, each at its own height in this span.
const float PALMS_FROM_M = 20.0, PALMS_SPAN_M = 120.0;

// Places this vertex of the picture, which turns to face the eye and has its lit side to the sun.
void stand_picture(vec3 place, float kind, float size) {
    vec3 build = BUILDS[int(kind)], way = unit(place), right = right_of(way);
    vec2 corner = quad_corner();
    corner.y = corner.y * 0.5 + 0.5;
    corner.x *= mix(1.0, build.z, corner.y);
    // Seen from above, the picture leans back so that it never shows its edge.
    vec3 up = normalize(vec3(0.0, 1.0, 0.0) + cross(right, way) * 0.8);
    gl_Position = to_screen * vec4(place + (right * corner.x * build.x + up * (corner.y - 0.04) * build.y) * size, 1.0);
    spot = vec2((kind + 0.5 + corner.x * sign(dot(right, sun)) * 0.5) / PICTURES, corner.y);
}

void light_picture(vec3 place, vec3 albedo, vec4 surveyed) {
    float sunny_slope = saturate(dot(surveyed_normal(surveyed), sun) * 3.0 + 0.7);
    float sunshine = surveyed.b * land_sunshine(eye + place) * sunny_slope * (0.8 - 0.3 * dot(unit(place), sun));
    vec4 air = air_before(place);
    vec3 shade = to_display(albedo * skylight * (0.6 + surveyed.a));
    shady = shade * air.a;
    sunny = (to_display(albedo * (skylight + sunlight * sunshine)) - shade) * air.a;
    veil = air.rgb;
}

void main() {
    int index = gl_VertexID >> 2;
    ivec2 cell = ivec2(floor(square.xy / cell_m + 0.5)) + ivec2(index % GROVE, index / GROVE);
    vec4 random = hash(cell);
    vec2 at = (vec2(cell) + tree_place(random)) * cell_m;
    vec4 surveyed = textureLod(survey, on_map(at, survey), 0.0);
    vec3 foot = vec3(at.x, height_at(at), at.y);
    // Ground that has been cleared has no forest at all, and elsewhere there is a trace of it.
    float forest = textureLod(cover, on_map(at, cover), 0.0).r;
    bool tree = has_tree(random, forest), cleared = forest < 0.5 / 255.0;
    bool level = surveyed_normal(surveyed).y > BOULDER_LEVEL;
    bool boulder = random.z > BOULDER_ABOVE && !cleared && fields == 0.0 && level && foot.y < snow_line_m;
    // Each grows out of its painted crown at its own distance, so that no edge is seen.
    float grown = saturate((1.0 - distance(foot, eye) / (REACH * cell_m)) * 4.0 - random.x * 1.3);
    if (!(tree || boulder) || grown == 0.0 || foot.y < 0.5) {
        gl_Position = NOWHERE;
        return;
    }
    float kind = tree ? tree_kind : BOULDER;
    if (kind == PALM && foot.y > PALMS_FROM_M + PALMS_SPAN_M * random.y) kind = OAK;
    stand_picture(foot - eye, kind, (0.62 + 0.55 * fract(random.w * 7.0 + random.y)) * grown);
    light_picture(foot - eye, tree ? leaf_colour(random) * 1.25 : rock, surveyed);
}
#else
uniform sampler2D plants;

void main() {
    vec4 plant = texture(plants, spot);
    if (plant.a < 0.4) discard;
    vec3 colour = sunny * (plant.r * 1.15) + shady * (0.45 + plant.g * 0.8);
    if (spot.x < 0.5) colour = mix(colour, colour.ggg * vec3(1.05, 0.8, 0.58), plant.b);
    pixel = vec4(colour + veil, 1.0);
}
#endif
