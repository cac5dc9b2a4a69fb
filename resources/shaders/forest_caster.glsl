// A grove as the sun sees it, in one cascade of the shadow maps.
#define CASTER
#include "shadow_maps.glsl"

VARYING vec2 spot;

#ifdef VERTEX
#include "plant.glsl"

void main() {
    Plant plant = this_plant();
    vec3 corner = picture_corner(plant, -sun, spot);
    // It stands upright, so that the shadow is as long as the tree is tall, and has the crown's
    // depth, so that a high sun still casts one.
    vec3 upright = picture_corner(plant, unit(vec3(-sun.x, 0.0, -sun.z)), spot);
    cast_into(int(first_cascade), mix(upright, corner, saturate(sun.y)));
}
#else
uniform sampler2D plants;

void main() {
    if (texture(plants, spot).a < 0.4) discard;
}
#endif
