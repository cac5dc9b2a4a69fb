// The dome. It is drawn after the land, so only the pixels that show are shaded.
#include "fog.glsl"

VARYING vec3 varying_sky;
#ifdef HDR
flat VARYING vec3 cirrus_light;
#endif

#ifdef VERTEX
layout(location = 0) in vec3 point;

void main() {
    // Below the land's far edge there is only land, so the dome stops there.
    float lowest = -(abs(eye.y) + (water_m < 0.0 ? 600.0 : 0.0)) / view_m * 1.1 - 0.01;
    vec3 way = point.y < 0.0 ? normalize(vec3(point.x, lowest, point.z)) : point;
    gl_Position = at_sky_depth(way);
#ifdef HDR
    varying_sky = way;
    cirrus_light = to_linear(cloud_lit * 0.9);
#else
    varying_sky = sky_colour(way);
#endif
}
#elif defined(HDR)
#include "atmosphere.glsl"
// The picture is the Milky Way, by right ascension and declination.
uniform sampler2D detail, picture;
// From the stars' axes to the world's.
uniform mat4 turn;
const vec3 MILKY_WAY_LIGHT = vec3(0.42, 0.52, 0.8);
const float CIRRUS_OPACITY = 0.4;

// Streaks on a sheet far above.
float cirrus_at(vec3 way) {
    vec2 sheet = way.xz / (abs(way.y) + 0.12);
    float patches = texture(detail, sheet * 0.035).r;
    float streaks = texture(detail, sheet * vec2(0.04, 0.2) + patches * 0.03 + time_s * 0.0004).r;
    return ease(0.98, 1.65, patches + streaks) * ease(0.03, 0.3, way.y);
}

// The air dims it near the horizon, and the Moon outshines it.
vec3 milky_way(vec3 way) {
    vec3 star = way * mat3(turn);
    vec2 spot = vec2(atan(star.y, star.x + 1e-9), 2.0 * asin(clamp(star.z, -1.0, 1.0))) / 6.2832 + vec2(0.0, 0.5);
    vec3 colour = textureLod(picture, spot, 0.0).rgb;
    return colour * colour * (MILKY_WAY_LIGHT * night * night * ease(0.0, 0.35, way.y) * ease(1.0, 0.6, dot(way, sun)));
}

void main() {
    vec3 way = normalize(varying_sky), light = sky_radiance(way);
    float clear = (1.0 - whiteout) * (1.0 - overcast);
    if (night > 0.0) light += milky_way(way) * clear;
    // Ice scatters forward, so cirrus shines near the light.
    float sunward = saturate(dot(way, sun));
    vec3 cirrus = cirrus_light * (0.6 + sunward * sunward * sunward);
    pixel = vec4(mix(light, max(cirrus, light), cirrus_at(way) * clear * CIRRUS_OPACITY * (1.0 - 0.7 * night)), 1.0);
}
#else
void main() {
    pixel = vec4(varying_sky, 1.0);
}
#endif
