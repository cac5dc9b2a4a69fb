// Part 0 is the sun or the moon, part 1 its glare, and the rest are ghosts in the lens.
#include "frame.glsl"

VARYING vec2 spot;
flat VARYING vec4 tint;
uniform float first;

#ifdef VERTEX
uniform float glare;
// The share of the way from the screen's centre to the sun, and the radius in radians.
const vec2 PARTS[8] = vec2[](
    vec2(1.0, 0.055), vec2(1.0, 0.2), vec2(0.62, 0.014), vec2(0.38, 0.03), vec2(-0.2, 0.018),
    vec2(-0.45, 0.055), vec2(-0.62, 0.024), vec2(-1.0, 0.075)
);

void main() {
    int part = gl_InstanceID + int(first);
    vec4 centre = at_sky_depth(sun);
    vec2 on_screen = centre.xy / centre.w;
    float framed = ease(1.15, 0.85, max(abs(on_screen.x), abs(on_screen.y)));
    float strength = part == 0 ? (1.0 - whiteout) * (1.0 - overcast) : glare * framed * (1.0 - night);
    spot = quad_corner();
    vec2 radius = PARTS[part].y * 2.0 / (pixel_angle * screen_size);
    gl_Position = vec4(on_screen * PARTS[part].x + spot * radius, SKY_DEPTH, 1.0);
    if (centre.w <= 0.0 || strength <= 0.0) gl_Position = NOWHERE;
    vec3 ghost = 0.055 + 0.04 * cos(float(part) * 1.9 + vec3(0.0, 2.1, 4.2));
    tint = vec4((part < 2 ? mix(glow, vec3(0.75, 0.85, 1.0), night) : ghost) * strength, part);
}
#else
uniform sampler2D sprites;

void main() {
    float radius = length(spot), inside = saturate(1.0 - radius);
    float light = ease(0.0, 0.25, inside) * (0.6 + 0.5 * radius);
    if (first == 0.0) {
        vec2 on_moon = clamp(spot * 1.25, -0.49, 0.49);
        float moon = textureLod(sprites, vec2((6.5 + on_moon.x) / 8.0, 0.5 + on_moon.y), 0.0).r;
        light = mix(ease(0.3, 0.24, radius) * 3.0, moon, night) + inside * inside * (1.0 - night * 0.7);
    } else if (tint.a == 1.0) {
        vec2 way = spot / max(radius, 1e-3);
        float rays = way.x * (4.0 * way.x * way.x - 3.0);
        rays *= rays;
        rays *= rays;
        light = inside * inside * (inside * 0.5 + rays * rays * 0.16);
    }
    pixel = vec4(tint.rgb * light, 0.0);
}
#endif
