// A line as a ribbon that faces the eye. Wide GL lines do not exist on macOS.
#include "frame.glsl"

centroid VARYING vec4 tint;
// Not centroid, which would brighten the ribbon's edges.
VARYING float across;

#ifdef VERTEX
layout(location = 0) in vec4 before;
layout(location = 4) in vec4 point;
layout(location = 5) in vec4 colour;
layout(location = 8) in vec4 after;

void main() {
    across = quad_corner().x;
    vec3 place = from_this_eye(point.xyz);
    vec3 side = cross(after.xyz - before.xyz, place);
    float pixel_m = pixel_angle * length(place);
    float wanted = point.w < 0.0 ? -point.w * pixel_m : point.w;
    // Thinner than a pixel it would break up, so it grows fainter instead.
    float half_width = max(max(wanted, pixel_m), TINY);
    tint = from_display(colour) * (wanted / half_width) * saturate(length(place) / (half_width * 14.0) - 0.5);
    tint *= exp(-length(place) * whiteout * 0.012);
    gl_Position = to_screen * vec4(place + side / max(length(side), 1e-30) * half_width * across, 1.0);
}
#else
void main() {
    pixel = tint * saturate(1.0 - across * across);
}
#endif
