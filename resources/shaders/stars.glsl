// Stars, each one small triangle. THROUGH_AIR they turn, twinkle, and drown in a bright sky.
#include "fog.glsl"

VARYING vec3 spot;

#ifdef VERTEX
layout(location = 0) in vec4 star;
uniform mat4 turn;
// Stars up to this brightness are hidden by the dusk, and up to the next by a sky as bright as white.
uniform float drowned_by_dusk;
const float DROWNED_BY_WHITE = 7.0;

void main() {
    vec2 corner = vec2[](vec2(-1.8, -1.0), vec2(1.8, -1.0), vec2(0.0, 2.1))[gl_VertexID % 3];
    vec3 way = star.xyz;
    float brightness = star.w;
#ifdef THROUGH_AIR
    way = mat3(turn) * way;
    float sky = sky_colour(way).g, twinkle = 1.0 + 0.25 * (1.0 - way.y) * sin(time_s * 5.0 + star.x * 900.0);
    brightness = min(brightness - DROWNED_BY_WHITE * sky * sky * sky - drowned_by_dusk, 1.6) * twinkle * ease(0.0, 0.14, way.y);
    brightness *= ease(0.0, 0.3, night) * (1.0 - whiteout) * (1.0 - overcast);
#endif
    spot = vec3(corner, brightness);
    gl_Position = at_sky_depth(way);
    gl_Position.xy += corner * (2.6 + brightness) * max(screen_size.y / 900.0, 1.0) / screen_size * gl_Position.w;
    if (brightness <= 0.0) gl_Position = NOWHERE;
}
#else
void main() {
    vec3 light = vec3(0.85, 0.9, 1.0) * (spot.z * saturate(1.0 - dot(spot.xy, spot.xy)));
#ifdef HDR
    light *= light * 0.9 + 0.3;
#endif
    pixel = vec4(light, 0.0);
}
#endif
