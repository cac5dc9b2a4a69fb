// A cloud: a picture that faces the eye, lit from whichever side the sun is on.
#include "fog.glsl"

VARYING vec2 spot;
// How much of each of the picture's three lights to take.
flat VARYING vec3 lights;
flat VARYING vec4 shade;
flat VARYING vec3 lit;

#ifdef VERTEX
layout(location = 0) in vec4 cloud;
layout(location = 1) in vec2 style;
// A hexagon leaves out the picture's empty corners.
const vec2 OUTLINE[6] = vec2[](
    vec2(0.02, 0.11), vec2(0.02, 0.42), vec2(0.98, 0.11), vec2(0.36, 0.84), vec2(0.98, 0.42), vec2(0.64, 0.84)
);

void main() {
    vec3 place = cloud.xyz - eye;
    place.xz = mod(place.xz + span_m / 2.0, span_m) - span_m / 2.0;
    vec3 way = unit(place), right = right_of(way), up = cross(right, way);
    vec2 corner = OUTLINE[gl_VertexID];
    spot = (corner + vec2(mod(style.x, 2.0), floor(style.x / 2.0))) / vec2(2.0, 4.0);

    float far = ease(0.8, 0.6, length(place.xz) / min(view_m, span_m * 0.62));
    // Up close the picture gives way to the whiteout, and overhead it would spin as one passed.
    float near = ease(0.45, 1.0, length(place) / max(cloud.w, TINY)) * ease(0.97, 0.8, abs(way.y));
    float opacity = far * near * (1.0 - whiteout);
    vec3 offset = right * (corner.x * 2.0 - 1.0) + up * (corner.y - 0.42);
    gl_Position = opacity > 0.0 ? to_screen * vec4(place + offset * cloud.w, 1.0) : NOWHERE;

    float side = dot(right, sun) * 0.5 + 0.5, backlit = saturate(dot(way, sun));
    lights = vec3(vec2(1.0 - side, side) * (0.82 - backlit * 0.45), 0.3);
    float shows = mix(fog_factor(length(place)), 1.0, 0.4) * opacity;
    shade = vec4(cloud_shade * shows + sky_colour(way) * (opacity - shows), opacity);
    lit = (mix(cloud_lit, glow * 1.15, backlit * backlit) - cloud_shade) * shows;
}
#else
uniform sampler2D clouds;

void main() {
    vec4 picture = texture(clouds, spot);
    pixel = from_display(shade * picture.a + vec4(lit * dot(picture.rgb, lights), 0.0));
}
#endif
