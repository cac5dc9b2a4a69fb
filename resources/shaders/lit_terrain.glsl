// One patch of land and water on a GPU, coloured and lit anew for each pixel.
#include "fog.glsl"
#include "patch.glsl"

centroid VARYING vec4 air;
VARYING vec3 place;

#ifdef VERTEX
void main() {
    place = morphed(grid_corner(0), grid_corner(1), square.z / float(PATCH)) - eye;
    gl_Position = to_screen * vec4(place, 1.0);
    air = air_before(place);
}
#else
#include "ground.glsl"
uniform sampler2D mirror;

// How far waves push the mirror's picture about the screen: across, and up.
const vec2 RIPPLE = vec2(0.12, 0.3);
// The mirror lies at y = 0, so streams above this height reflect only the sky.
const float MIRRORED_BELOW_M = 12.0;

// The water's slope, from three scales of noise that drift in different directions.
vec2 waves_at(vec2 at) {
    return noise_at(at + time_s * vec2(1.1, 0.6), 4.0).gb * 0.1
        + noise_at(at.yx - time_s * vec2(1.7, 2.1), 16.0).bg * 0.11
        + noise_at(at + time_s * vec2(-2.0, 1.3), 128.0).gb * 0.04;
}

vec3 with_reflections(Ground ground, vec2 waves) {
    vec3 way = unit(place), normal = normalize(vec3(waves.x, 1.0, waves.y));
    vec3 bounced = reflect(way, normal);
    bounced.y = abs(bounced.y);
    vec2 ripple = vec2(dot(waves, view_right().xz), dot(waves, way.xz)) * RIPPLE;
    vec3 reflected = to_display(textureLod(mirror, gl_FragCoord.xy / screen_size + ripple, 0.0).rgb);
#ifndef ULTRA
    reflected = sky_colour(bounced);
#endif
    reflected = mix(reflected, sky_colour(bounced) * 0.8, saturate((eye.y + place.y) / MIRRORED_BELOW_M));
    float sunward = saturate(dot(bounced, sun));
    float sparkle = pow(sunward, 700.0) * 2.4 + pow(sunward, 60.0) * 0.25;
    vec3 colour = mix(ground.colour, reflected, (0.08 + fresnel(dot(-way, normal))) * ground.wet);
    return colour + glow * (sparkle * ground.wet * ground.sunshine);
}

void main() {
    vec2 at = eye.xz + place.xz, waves = waves_at(at);
    Ground ground = ground_at(at);
    vec3 colour = ground.colour;
    if (mirrored == 0.0) colour = with_reflections(ground, waves);
    pixel = vec4(from_display(fogged(colour, air)), 1.0);
}
#endif
