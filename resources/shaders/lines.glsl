// A line as a ribbon that faces the eye. Wide GL lines do not exist on macOS.
#include "cloud_veil.glsl"

centroid VARYING vec4 tint;
// Not centroid, which would brighten the ribbon's edges.
VARYING float across;
// 1 for a ribbon that has a width in the world, and 0 for a line that is so many pixels wide.
flat VARYING float is_vapour;

#ifdef VERTEX
layout(location = 0) in vec4 before;
layout(location = 4) in vec4 point;
layout(location = 5) in vec4 colour;
layout(location = 8) in vec4 after;
const float FAINT = 0.05;

void main() {
    across = quad_corner().x;
    is_vapour = float(point.w >= 0.0 && orthographic_m == 0.0);
    vec3 place = from_this_eye(point.xyz);
    vec3 side = cross(after.xyz - before.xyz, place);
    float pixel_m = pixel_angle * length(place);
    float wanted = point.w < 0.0 ? -point.w * pixel_m : point.w;
    // Thinner than a pixel it would break up, so it grows fainter instead.
    float half_width = max(max(wanted, pixel_m), TINY);
    tint = from_display(thinned(colour)) * (wanted / half_width) * saturate(length(place) / (half_width * 14.0) - 0.5);
#ifdef HDR
    // A colour beyond white, such as lightning's, stands for a light that is far brighter.
    tint.rgb *= pow(max(colour.g, 1.0), 5.0);
#endif
    tint *= exp(-length(place) * whiteout_per_m()) * in_layer(place);
#ifndef HDR
    // Without a GPU its pixels are dear, so where it can hardly be seen it narrows away.
    // The clear stretch from one line to the next then has no pixels at all.
    float shows = max(max(tint.r, tint.g), max(tint.b, tint.a));
    half_width = shows > 0.0 ? mix(pixel_m, half_width, saturate(shows / FAINT)) : 0.0;
#endif
    gl_Position = to_screen * vec4(place + side / max(length(side), 1e-30) * half_width * across, 1.0);
}
#else
// The depth buffer's value at five times the near plane's distance.
const float WHOLE_FROM_DEPTH = 0.8;

void main() {
    // A ribbon thins away toward the near plane, which would otherwise cut it off square.
    float uncut = mix(1.0, ease(0.0, WHOLE_FROM_DEPTH, gl_FragCoord.z), is_vapour);
    pixel = tint * (saturate(1.0 - across * across) * uncut * uncut * unclouded());
}
#endif
