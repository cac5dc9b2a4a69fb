// A grove: one upright picture of a tree or a boulder for each cell that has one.
#include "fog.glsl"
#include "look.glsl"

VARYING vec2 spot;
// What the picture's red and green are multiplied by, and the light of the air.
flat VARYING vec3 sunny;
flat VARYING vec3 shady;
flat VARYING vec3 veil;

#ifdef VERTEX
layout(location = 0) in vec3 square;
const float BOULDER = 4.0;
// Half width and height in metres, and the share of the width that the top has.
const vec3 BUILDS[5] = vec3[](
    vec3(4.8, 16.0, 0.06), vec3(6.3, 11.5, 1.0), vec3(5.5, 12.0, 1.0), vec3(2.6, 3.2, 0.9), vec3(2.6, 2.8, 0.9)
);

void main() {
    int index = gl_VertexID >> 2;
    ivec2 cell = ivec2(floor(square.xy / cell_m + 0.5)) + ivec2(index % GROVE, index / GROVE);
    vec4 rolled = dice(cell);
    vec2 at = (vec2(cell) + tree_place(rolled)) * cell_m;
    vec4 covered = textureLod(cover, on_map(at, cover), 0.0);
    vec4 surveyed = textureLod(survey, on_map(at, survey), 0.0);
    vec3 foot = vec3(at.x, height_at(at), at.y), normal = surveyed_normal(surveyed);
    bool tree = has_tree(rolled, covered.r);
    bool boulder = rolled.z > 0.985 && fields == 0.0 && normal.y > 0.75 && foot.y < snow_line_m;
    // Each grows out of its painted crown at its own distance, so that no edge is seen.
    float grown = saturate((1.0 - distance(foot, eye) / (REACH * cell_m)) * 4.0 - rolled.x * 1.3);
    if (!(tree || boulder) || grown == 0.0 || foot.y < 0.5) {
        gl_Position = NOWHERE;
        return;
    }
    float kind = tree ? tree_kind : BOULDER;
    if (kind == 2.0 && foot.y > 20.0 + 120.0 * rolled.y) kind = 1.0;
    vec3 build = BUILDS[int(kind)];
    vec2 corner = quad_corner();
    corner.y = corner.y * 0.5 + 0.5;
    corner.x *= mix(1.0, build.z, corner.y);
    vec3 place = foot - eye, way = unit(place);
    vec3 right = right_of(way);
    // Seen from above, the picture leans back so that it never shows its edge.
    vec3 up = normalize(vec3(0.0, 1.0, 0.0) + cross(right, way) * 0.8);
    float size = (0.62 + 0.55 * fract(rolled.w * 7.0 + rolled.y)) * grown;
    gl_Position = to_screen * vec4(place + (right * corner.x * build.x + up * (corner.y - 0.04) * build.y) * size, 1.0);
    spot = vec2((kind + 0.5 + corner.x * sign(dot(right, sun)) * 0.5) / 8.0, corner.y);

    vec3 albedo = tree ? leaf_colour(rolled) * 1.25 : rock;
    float sunshine = surveyed.b * saturate(dot(normal, sun) * 3.0 + 0.7) * (0.8 - 0.3 * dot(way, sun));
    vec4 air = air_before(place);
    vec3 shade = to_display(albedo * skylight * (0.6 + surveyed.a));
    shady = shade * air.a;
    sunny = (to_display(albedo * (skylight + sunlight * sunshine)) - shade) * air.a;
    veil = air.rgb;
}
#else
uniform sampler2D plants;

void main() {
    vec4 plant = texture(plants, spot);
#ifdef HIGH
    // Sharpened to one pixel, as multisampling turns this into coverage.
    float solid = saturate((plant.a - 0.4) / max(fwidth(plant.a), 1e-3) + 0.5);
    if (solid < 0.15) discard;
#else
    float solid = 1.0;
    if (plant.a < 0.4) discard;
#endif
    vec3 colour = sunny * (plant.r * 1.15) + shady * (0.45 + plant.g * 0.8);
    if (spot.x < 0.5) colour = mix(colour, colour.ggg * vec3(1.05, 0.8, 0.58), plant.b);
    pixel = vec4(colour + veil, solid);
}
#endif
