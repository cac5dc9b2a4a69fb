// A grove on a GPU: one upright picture of a tree or a boulder for each cell that has one.
#include "daylight.glsl"

VARYING vec2 spot;
// Where it looks for the shadows of others: on its sunny side, clear of its own.
centroid VARYING vec3 sunny_side;
// What the picture's red and green are multiplied by, and the light of the air.
flat VARYING vec3 sunny;
centroid VARYING vec3 shady;
flat VARYING vec3 veil;
// The sunlight that comes through its leaves.
flat VARYING vec3 backlit;
flat VARYING vec3 snowy;

#ifdef VERTEX
#include "plant.glsl"

// In a thick forest, this share of the sky's light is lost at the foot of a tree.
const float UNDERGROWTH_SHADE = 0.6;
const vec3 THROUGH_LEAVES = vec3(0.55, 0.5, 0.15);
const float SWAY_M = 0.22;

void main() {
    Plant plant = this_plant();
    vec3 way = unit(plant.foot), corner = picture_corner(plant, way, spot);
    if (plant.size == 0.0) {
        gl_Position = NOWHERE;
        return;
    }
    vec2 build_m = BUILDS[int(plant.kind)].xy * plant.size;
    vec3 crown = plant.foot + vec3(0.0, build_m.y * 0.6, 0.0);
    float is_leafy = float(plant.kind != BOULDER);
    corner.x += sin(time_s * 1.3 + plant.size * 40.0) * spot.y * SWAY_M * is_leafy;
    gl_Position = to_screen * vec4(corner, 1.0);
    sunny_side = corner + sun * (build_m.x * 1.1 + build_m.y * spot.y * 0.3);

    vec4 air = aerial_perspective(crown);
    vec3 albedo = plant.albedo * air.a, sunshine = sunlight * sunshine_at(eye + crown);
    float toward_sun = dot(way, sun);
    float openness = (0.45 + plant.surveyed.a) * (1.0 - UNDERGROWTH_SHADE * plant.forest * (1.0 - spot.y));
    shady = albedo * daylight(crown, unit(vec3(0.0, 1.0, 0.0) - way), 0.0, openness);
    sunny = albedo * sunshine * (0.82 - 0.38 * toward_sun);
    backlit = albedo * sunshine * THROUGH_LEAVES * (ease(0.2, 1.0, toward_sun) * is_leafy);
    snowy = SNOW * (skylight + sunshine * sun.y) * air.a;
    veil = air.rgb;
}
#else
uniform sampler2D plants, turf;

// From near by, a fine grain frays the picture into twigs. This is its repeats across the sheet.
const vec2 TWIGS = vec2(14.0, 2.2);

void main() {
    vec4 plant = texture(plants, spot);
#ifdef ULTRA
    vec3 twigs = texture(turf, spot * TWIGS).rgb - 0.5;
    plant = texture(plants, spot + twigs.rg * (1.0 - plant.b) * 0.14 / TWIGS);
    plant.rg *= max(1.0 + twigs.b * 1.3, 0.0);
#endif
    // Sharpened to one pixel, as multisampling turns this into coverage.
    float solid = saturate((plant.a - 0.4) / max(fwidth(plant.a), 1e-3) + 0.5);
    if (solid < 0.3) discard;
    float sunshine = unshadowed(sunny_side, vec3(0.0));
    vec3 light = (sunny * (plant.r * (0.35 + plant.r * 1.3)) + backlit * plant.g * plant.g) * sunshine;
    light += shady * (0.25 + plant.g * 1.15);
    if (spot.x < 0.5) light = mix(light, light.ggg * vec3(1.05, 0.66, 0.4), plant.b);
    pixel = vec4(mix(light, snowy * plant.g, snow_on_picture(plant)) + veil, solid);
}
#endif
