// The overcast on the software tiers: one picture, on a flat sheet.
#include "deck_sheet.glsl"
#include "fog.glsl"

VARYING vec2 spot;
// The sheet's darkest colour, and the light that its picture adds.
VARYING vec3 body, lit;
// What each of the picture's channels adds to the light.
flat VARYING vec4 relief;

#ifdef VERTEX
void main() {
    vec3 place = deck_place();
    gl_Position = to_screen * vec4(place, 1.0);
    spot = (eye_in_field + place.xz) / deck_tile_m;
    bool above = is_above_deck();
    relief = above ? vec4(cloud_sun.xz * 1.1, 0.0, 0.5) : vec4(0.0, 0.0, 1.0, 0.0);
    float lift = above ? 0.3 - (cloud_sun.x + cloud_sun.z) * 0.55 : 0.0;
    float shows = fog_factor(length(place) * (above ? 0.6 : 0.8)) * (1.0 - whiteout);
    vec3 bright = cloud_lit - cloud_shade, flare = lightning_glow(place);
    body = mix(sky_colour(normalize(place)), cloud_shade + bright * lift + flare * 0.3, shows);
    lit = (bright + flare) * shows;
}
#else
uniform sampler2D cloud_deck;

void main() {
    pixel = vec4(max(body + lit * dot(texture(cloud_deck, spot), relief), 0.0), 1.0);
}
#endif
