// Stars, each one small triangle.
#include "frame.glsl"

VARYING vec3 spot;

#ifdef VERTEX
layout(location = 0) in vec4 star;

void main() {
    vec2 corner = vec2[](vec2(-1.8, -1.0), vec2(1.8, -1.0), vec2(0.0, 2.1))[gl_VertexID];
    float twinkle = 1.0 + 0.15 * night * sin(time_s * 5.0 + star.x * 900.0);
    spot = vec3(corner, star.w * twinkle * (1.0 - whiteout));
    gl_Position = at_sky_depth(star.xyz);
    gl_Position.xy += corner * (2.6 + star.w) * max(screen_size.y / 900.0, 1.0) / screen_size * gl_Position.w;
}
#else
void main() {
    pixel = vec4(vec3(0.85, 0.9, 1.0) * (spot.z * saturate(1.0 - dot(spot.xy, spot.xy))), 0.0);
}
#endif
