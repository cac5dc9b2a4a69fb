// What shines in space: the Sun's SURFACE, FLAMES and CORONA, a planet's AIR, and the MILKY_WAY.
// In a sky the Sun is a white DISC, with STREAMERS while it is eclipsed.
#include "frame.glsl"

centroid VARYING vec2 spot;
#if defined(SURFACE) || defined(DISC) || defined(CORONA) || defined(AIR)
centroid VARYING vec3 glowing;
#else
flat VARYING vec3 glowing;
#endif
#if defined(SURFACE) && defined(GPU)
#define GRANULES
VARYING vec3 local;
#endif
uniform sampler2D picture;

// The Sun's map flows through a slowly turning copy of itself.
vec2 swirled(vec2 at) { return at + (textureLod(picture, at + vec2(time_s * 0.004, 0.0), 0.0).gb - 0.5) * 0.035; }

#ifdef VERTEX
layout(location = 0) in vec3 point;
layout(location = 3) in vec4 extras;
uniform mat4 model;
uniform vec3 tint, sunward;

void main() {
    vec3 at = point, out_way = unit(mat3(model) * point);
    spot = extras.xy;
    glowing = tint;
#ifdef GRANULES
    local = point;
#elif defined(SURFACE)
    spot = swirled(spot);
#endif
#ifdef SURFACE
    at *= 1.0 + 0.007 * sin(point.x * 7.0 + time_s * 0.9) * sin(point.y * 6.0 - time_s * 0.7 + point.z * 5.0);
#endif
    vec3 place = (model * vec4(at, 1.0)).xyz;
    gl_Position = to_screen * vec4(place, 1.0);
#if defined(SURFACE)
    glowing *= mix(vec3(1.0, 0.55, 0.25), vec3(1.0), sqrt(saturate(dot(out_way, unit(-place)))));
#elif defined(DISC)
    glowing *= mix(vec3(1.3, 0.95, 0.4), vec3(1.7, 1.55, 1.1), sqrt(saturate(dot(out_way, unit(-place)))));
#elif defined(CORONA)
    float angle = spot.x * 6.2832, fading = saturate(1.0 - spot.y);
    float streamers = 1.0 + (sin(angle * 5.0 + time_s * 0.11) * 0.3 + sin(angle * 11.0 - time_s * 0.17) * 0.25) * spot.y * 1.6;
    glowing *= vec3(1.0, 0.42 + 0.2 * fading * fading, 0.16) * (pow(fading, 1.9) * streamers * 0.8);
#elif defined(AIR)
    glowing *= saturate(dot(unit(point), sunward) * 1.6 + 0.45);
    // With the Sun right behind, the whole ring is a sunset.
    glowing = mix(glowing, vec3(1.6, 0.5, 0.14), ease(0.035, 0.015, length(sunward.xz)) * step(sunward.y, 0.0));
#elif defined(MILKY_WAY)
    gl_Position = at_sky_depth(out_way);
#endif
}
#else
#ifdef GRANULES
#include "granules.glsl"
#endif

void main() {
#if defined(SURFACE)
#ifdef GRANULES
    float heat = texture(picture, swirled(spot)).r;
    // From near by, the eye adapts to the glare.
    float pixel_width = pixel_size(unit(local));
    heat = mix(heat, heat * 0.62 + 0.05, ease(0.004, 0.001, pixel_width)) + granulation(unit(local), pixel_width);
#else
    float heat = texture(picture, spot).r;
#endif
    pixel = vec4(mix(vec3(1.0, 0.42, 0.03), vec3(1.3, 1.08, 0.55), heat) * glowing, 1.0);
#elif defined(FLAMES)
    vec3 fire = texture(picture, vec2(spot.x, 0.5 + spot.y * 0.035 - 0.14 * sin(time_s * 0.05))).rgb;
    float flame = saturate((fire.r * 0.6 + fire.g * 1.2 - 0.72 - spot.y * 0.6) * 3.0) * (1.0 - spot.y);
    pixel = vec4(vec3(1.0, 0.2 + 0.4 * flame, 0.05) * flame * glowing, 0.0);
#elif defined(DISC)
    pixel = vec4(glowing, 1.0);
#elif defined(STREAMERS)
    // One row of the map, spread outward, makes the rays.
    vec3 rays = textureLod(picture, vec2(spot.x, 0.42), 0.0).rgb;
    float reach = 0.035 + 0.2 * rays.g * rays.g + 0.035 * rays.r, out_by = saturate(spot.y);
    float pearl = (0.85 * exp(-out_by / reach) + 0.5 * exp(-out_by * 40.0)) * (1.0 - out_by);
    pixel = vec4(vec3(0.95, 0.96, 1.0) * glowing * pearl, 0.0);
#elif defined(AIR)
    float thick = min(spot.y * 2.4, (1.0 - spot.y) * 1.7);
    pixel = vec4(glowing * thick * thick, 0.0);
#elif defined(MILKY_WAY)
    pixel = vec4(texture(picture, spot).rgb * glowing, 0.0);
#else
    pixel = vec4(glowing, 0.0);
#endif
}
#endif
