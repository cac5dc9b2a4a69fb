// The overcast, as a sheet about the eye: its underside from below, and its top from above.
#include "fog.glsl"
#include "weather.glsl"
#ifdef HDR
#include "atmosphere.glsl"
#endif

VARYING vec2 spot;
// The sheet's darkest colour, and the light that its picture adds.
VARYING vec3 body, lit;
// What each of the picture's channels adds to the light.
flat VARYING vec4 relief;

#ifdef VERTEX
// The dome's points: the sheet is met along each of these ways.
layout(location = 0) in vec3 point;

void main() {
    bool above = eye.y > deck_m + deck_depth_m / 2.0;
    float apart_m = max(above ? eye.y - deck_m - deck_depth_m : deck_m - eye.y, 40.0);
    vec3 way = point * vec3(1.0, above ? -1.0 : 1.0, 1.0), place = way * (apart_m / point.y);
    gl_Position = to_screen * vec4(place, 1.0);
    spot = (eye_in_field + place.xz) / deck_tile_m;
    relief = above ? vec4(sun.xz * 1.1, 0.0, 0.5) : vec4(0.0, 0.0, 1.0, 0.0);
    float lift = above ? 0.3 - (sun.x + sun.z) * 0.55 : 0.0;
#ifdef HDR
    vec4 air = aerial_perspective(place * (above ? 0.4 : 0.8));
    vec3 shade = above ? skylight * 0.7 : to_linear(cloud_shade);
    vec3 bright = above ? cloud_sunlight() * (0.4 + 0.2 * sun.y) : to_linear(cloud_lit) - shade;
#else
    float shows = fog_factor(length(place) * (above ? 0.6 : 0.8)) * (1.0 - whiteout);
    vec4 air = vec4(sky_colour(way) * (1.0 - shows), shows);
    vec3 shade = cloud_shade, bright = cloud_lit - cloud_shade;
#endif
    vec3 flare = lightning_glow(place);
    body = (shade + bright * lift + flare * 0.3) * air.a + air.rgb;
    lit = (bright + flare) * air.a;
}
#else
uniform sampler2D cloud_deck;

void main() {
    pixel = vec4(max(body + lit * dot(texture(cloud_deck, spot), relief), 0.0), 1.0);
}
#endif
