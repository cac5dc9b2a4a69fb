// The inside of a portal: the hills and sky of the next world, seen through a whirl of light.
#include "fog.glsl"

centroid VARYING vec2 spot;
centroid VARYING float shows;

#ifdef VERTEX
layout(location = 0) in vec3 point;
uniform mat4 model;

void main() {
    vec3 place = (model * vec4(point, 1.0)).xyz;
    spot = point.xy;
    // It shines through the haze better than the land does.
    shows = sqrt(fog_factor(length(place)));
    gl_Position = to_screen * vec4(place, 1.0);
}
#else
uniform vec3 far_zenith, far_horizon, far_rock, far_grass, rim_light;

// 1 below a jagged skyline, and 0 above it.
float under_ridge(vec2 at, float height, float waves) {
    float x = at.x * waves + waves;
    float crest = abs(fract(x) - 0.5) + 0.4 * abs(fract(x * 2.7) - 0.5) + 0.15 * abs(fract(x * 6.1) - 0.5);
    return ease(0.012, -0.012, at.y - height - crest * 0.6 / waves);
}

void main() {
    float radius = length(spot);
    float angle = atan(spot.y, spot.x + 1e-9);
    vec2 at = spot * (1.0 + 0.03 * radius * sin(radius * 24.0 + time_s * 5.0));
    vec3 colour = mix(far_horizon, far_zenith, saturate(at.y * 1.4));
    colour = mix(colour, mix(far_rock, far_horizon, 0.45), under_ridge(at, -0.1, 1.3));
    colour = mix(colour, far_rock * 0.85, under_ridge(at, -0.3, 1.7));
    colour = mix(colour, far_grass * 0.8, under_ridge(at, -0.62, 0.8));

    float arms = 0.5 + 0.5 * sin(angle * 5.0 + radius * 13.0 + time_s * 3.0);
    float whirl = ease(0.45, 1.0, radius + arms * 0.18 - 0.09);
    colour = mix(colour, mix(vec3(0.2, 0.16, 0.75), rim_light, arms * arms), whirl);
    colour += ease(0.86, 1.0, radius) * 0.55;
    pixel = from_display(vec4(saturate(colour), 1.0)) * saturate(shows);
}
#endif
