// The SUN or the MOON, with the glow about it. Both are drawn larger than life.
#include "frame.glsl"

// From the centre, in radii of the disc.
VARYING vec2 spot;
// The sine of the elevation.
VARYING float height;
uniform vec3 toward;

#ifdef SUN
const float RADIUS = 0.015, GLOW_RADII = 5.0;
#else
const float RADIUS = 0.024, GLOW_RADII = 3.5;
#endif

#ifdef VERTEX
uniform vec3 pole;
// Refraction lifts the lower edge more than the upper, which flattens a disc on the horizon.
const float FLATTENED = 0.85;

void main() {
    spot = quad_corner() * GLOW_RADII;
    vec3 offset = (cross(toward, pole) * spot.x + pole * spot.y) * RADIUS;
    offset.y *= mix(FLATTENED, 1.0, ease(0.0, 0.08, toward.y));
    height = toward.y + offset.y;
    gl_Position = at_sky_depth(toward + offset);
}
#else
uniform sampler2D picture;
// What the air takes of each colour on the horizon. Less is taken as the elevation grows.
const vec3 HORIZON_DEPTH = vec3(0.0, 1.5, 4.2);
const float THICK_BELOW = 0.03;
#ifdef HDR
const float SUN_RADIANCE = 40.0, MOON_RADIANCE = 1.7, SUN_GLOW = 9.0, MOON_GLOW = 0.05;
#else
const float SUN_RADIANCE = 3.0, MOON_RADIANCE = 1.0, SUN_GLOW = 0.8, MOON_GLOW = 0.2;
#endif

void main() {
    float radius = length(spot), edge = fwidth(radius);
    float disc = ease(1.0, 1.0 - 1.5 * edge - 1e-4, radius), halo = saturate(1.0 - radius / GLOW_RADII);
    float thick = THICK_BELOW / (max(height, 0.0) + THICK_BELOW);
    float shows = ease(-0.004, 0.012, height) * (1.0 - whiteout) * (1.0 - overcast) * (1.0 - overcast);
    halo *= halo * halo;
#ifdef SUN
    vec3 light = exp(-HORIZON_DEPTH * thick) * (disc * mix(SUN_RADIANCE, 2.5, sqrt(thick)) + halo * SUN_GLOW * (1.0 - thick));
    pixel = vec4(light, disc * thick) * shows;
#else
    vec3 face = texture(picture, 0.5 + spot * 0.49).rgb * exp(-HORIZON_DEPTH * thick * 0.4);
#ifdef HDR
    face *= face;
#endif
    vec3 light = face * (disc * MOON_RADIANCE) + vec3(0.6, 0.75, 1.0) * (halo * MOON_GLOW * night * (1.0 - disc));
    pixel = vec4(light, disc) * shows;
#endif
}
#endif
