// The dome. It is drawn after the land, so only the pixels that show are shaded.
#include "fog.glsl"

VARYING vec3 varying_sky;

#ifdef VERTEX
layout(location = 0) in vec3 point;

void main() {
    // Below the land's far edge there is only land, so the dome stops there.
    float lowest = -(abs(eye.y) + (water_m < 0.0 ? 600.0 : 0.0)) / view_m * 1.1 - 0.01;
    vec3 way = point.y < 0.0 ? normalize(vec3(point.x, lowest, point.z)) : point;
    gl_Position = at_sky_depth(way);
#ifdef HDR
    varying_sky = way;
#else
    varying_sky = sky_colour(way);
#endif
}
#elif defined(HDR)
uniform sampler2D detail;

void main() {
    vec3 way = normalize(varying_sky);
    // Streaks of cirrus, on a sheet far above.
    vec2 sheet = way.xz / (abs(way.y) + 0.12);
    float patches = texture(detail, sheet * 0.035).r;
    float streaks = texture(detail, sheet * vec2(0.04, 0.2) + patches * 0.03 + time_s * 0.0004).r;
    float cirrus = ease(0.95, 1.6, patches + streaks) * ease(0.03, 0.3, way.y);
    pixel = vec4(from_display(mix(sky_colour(way), cloud_lit, cirrus * 0.5 * (1.0 - whiteout))), 1.0);
}
#else
void main() {
    pixel = vec4(varying_sky, 1.0);
}
#endif
