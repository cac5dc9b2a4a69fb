// A grove: one upright picture of a tree or a boulder for each cell that has one.
#include "fog.glsl"
#include "sunshine.glsl"

VARYING vec2 spot;
// What the picture's red and green are multiplied by, and the light of the air.
flat VARYING vec3 sunny;
flat VARYING vec3 shady;
flat VARYING vec3 veil;
flat VARYING vec3 snowy;

#ifdef VERTEX
#include "plant.glsl"

void light_picture(vec3 place, vec3 albedo, vec4 surveyed) {
    float sunny_slope = saturate(dot(surveyed_normal(surveyed), sun) * 3.0 + 0.7);
    float sunshine = baked_sunshine(eye.xz + place.xz) * land_sunshine(eye + place) * sunny_slope * (0.8 - 0.3 * dot(unit(place), sun));
    vec4 air = air_before(place);
    vec3 shade = to_display(albedo * skylight * (0.6 + surveyed.a));
    shady = shade * air.a;
    sunny = (to_display(albedo * (skylight + sunlight * sunshine)) - shade) * air.a;
    snowy = to_display(SNOW * (skylight + sunlight * sunshine)) * air.a;
    veil = air.rgb;
}

void main() {
    Plant plant = this_plant();
    if (plant.size == 0.0) {
        gl_Position = NOWHERE;
        return;
    }
    gl_Position = to_screen * vec4(picture_corner(plant, unit(plant.foot), spot), 1.0);
    light_picture(plant.foot, plant.albedo, plant.surveyed);
}
#else
uniform sampler2D plants;

void main() {
    vec4 plant = texture(plants, spot);
    if (plant.a < 0.4) discard;
    vec3 colour = sunny * (plant.r * 1.15) + shady * (0.45 + plant.g * 0.8);
    if (spot.x < 0.5) colour = mix(colour, colour.ggg * vec3(1.05, 0.8, 0.58), plant.b);
    pixel = vec4(mix(colour, snowy * (0.6 + 0.42 * plant.g), snow_on_picture(plant)) + veil, 1.0);
}
#endif
