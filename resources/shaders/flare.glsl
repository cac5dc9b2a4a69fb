// Part 0 is the sun's glare, and the rest are ghosts in the lens.
#include "frame.glsl"

VARYING vec2 spot;
// Alpha is the part's number.
flat VARYING vec4 tint;

#ifdef VERTEX
uniform float glare;
// The share of the way from the screen's centre to the sun, and the radius in radians.
const vec2 PARTS[7] = vec2[](
    vec2(1.0, 0.2), vec2(0.62, 0.014), vec2(0.38, 0.03), vec2(-0.2, 0.018),
    vec2(-0.45, 0.055), vec2(-0.62, 0.024), vec2(-1.0, 0.075)
);
// A setting sun is too dim to dazzle. These are sines of its elevation.
const float GLARES_FROM = 0.02, GLARES_FULLY = 0.16;

void main() {
    int part = gl_InstanceID;
    vec4 centre = at_sky_depth(sun);
    vec2 on_screen = centre.xy / max(centre.w, 1e-6);
    float framed = ease(1.15, 0.85, max(abs(on_screen.x), abs(on_screen.y)));
    float strength = glare * framed * ease(GLARES_FROM, GLARES_FULLY, sun.y) * (night > 0.0 ? 0.0 : 1.0 - overcast);
    spot = quad_corner();
    vec2 radius = PARTS[part].y * 2.0 / (pixel_angle * screen_size);
    gl_Position = vec4(on_screen * PARTS[part].x + spot * radius, SKY_DEPTH, 1.0);
    if (centre.w <= 0.0 || strength <= 0.0) gl_Position = NOWHERE;
    vec3 ghost = 0.055 + 0.04 * cos(float(part + 1) * 1.9 + vec3(0.0, 2.1, 4.2));
    tint = vec4((part == 0 ? glow : ghost) * strength, part);
}
#else
// The filmic curve needs far more light to reach white, and shows faint light more.
#ifdef HDR
const float CORE = 9.0, RAYS = 0.7, GHOSTS = 0.55;
#else
const float CORE = 0.0, RAYS = 0.16, GHOSTS = 1.0;
#endif

void main() {
    float radius = length(spot), inside = saturate(1.0 - radius);
    float light = ease(0.0, 0.25, inside) * (0.6 + 0.5 * radius) * GHOSTS;
    if (tint.a == 0.0) {
        vec2 way = spot / max(radius, 1e-3);
        float rays = way.x * (4.0 * way.x * way.x - 3.0);
        rays *= rays;
        rays *= rays;
        float falloff = inside * inside;
        light = falloff * (inside * 0.5 + falloff * falloff * falloff * CORE + rays * rays * RAYS);
    }
    pixel = vec4(tint.rgb * light, 0.0);
}
#endif
