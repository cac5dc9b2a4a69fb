// What shines in space: the Sun's SURFACE, FLAMES and CORONA, a planet's AIR, and the MILKY_WAY.
#include "frame.glsl"
#include "lighting.glsl"

centroid VARYING vec2 spot;
centroid VARYING vec3 glowing;

#ifdef VERTEX
layout(location = 0) in vec3 point;
layout(location = 3) in vec4 extras;
uniform mat4 model;
uniform vec3 tint;

void main() {
    vec3 at = point, out_way = unit(mat3(model) * point);
    spot = extras.xy;
    glowing = tint;
#ifdef SURFACE
    at *= 1.0 + 0.007 * sin(point.x * 7.0 + time_s * 0.9) * sin(point.y * 6.0 - time_s * 0.7 + point.z * 5.0);
#endif
    vec3 place = (model * vec4(at, 1.0)).xyz;
    gl_Position = to_screen * vec4(place, 1.0);
#if defined(SURFACE)
    glowing *= mix(vec3(1.0, 0.55, 0.25), vec3(1.0), sqrt(saturate(dot(out_way, unit(-place)))));
#elif defined(CORONA)
    float angle = spot.x * 6.2832, fading = saturate(1.0 - spot.y);
    float streamers = 1.0 + (sin(angle * 5.0 + time_s * 0.11) * 0.3 + sin(angle * 11.0 - time_s * 0.17) * 0.25) * spot.y * 1.6;
    glowing *= vec3(1.0, 0.42 + 0.2 * fading * fading, 0.16) * (pow(fading, 1.9) * streamers * 0.8);
#elif defined(AIR)
    glowing *= saturate(dot(out_way, unit(lights[0].position.xyz - place)) * 1.6 + 0.45);
#elif defined(MILKY_WAY)
    gl_Position = at_sky_depth(out_way);
#endif
}
#else
uniform sampler2D picture;

void main() {
#if defined(SURFACE)
    // The map flows through a slowly turning copy of itself.
    vec2 swirl = texture(picture, spot + vec2(time_s * 0.004, 0.0)).gb - 0.5;
    float heat = texture(picture, spot + swirl * 0.035).r;
    pixel = vec4(mix(vec3(1.0, 0.42, 0.03), vec3(1.3, 1.08, 0.55), heat) * glowing, 1.0);
#elif defined(FLAMES)
    vec3 fire = texture(picture, vec2(spot.x, 0.5 + spot.y * 0.035 - 0.14 * sin(time_s * 0.05))).rgb;
    float flame = saturate((fire.r * 0.6 + fire.g * 1.2 - 0.72 - spot.y * 0.6) * 3.0) * (1.0 - spot.y);
    pixel = vec4(vec3(1.0, 0.2 + 0.4 * flame, 0.05) * flame * glowing, 0.0);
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
