// The Sun's granules: cells of hot, rising gas with cooler lanes between them. They are made up,
// and far larger than life.
#include "close_up.glsl"

const float GRANULES_PER_RADIUS = 260.0;

// Cellular noise (Worley, 1996), from the eight nearest cells. It is 0 in a lane, and nearly 1 at most.
float granule_at(vec3 at) {
    vec2 nearest = vec2(4.0);
    float heat = 0.0;
    for (int index = 0; index < 8; index++) {
        vec3 cell = floor(at - 0.5) + vec3(ivec3(index, index >> 1, index >> 2) & 1);
        vec4 dice = hashed(cell);
        float away = distance(at, cell + 0.5 + 0.3 * sin(dice.xyz * TAU + time_s * 0.25 * dice.wxy));
        heat = away < nearest.x ? dice.w : heat;
        nearest = vec2(min(nearest.x, away), min(nearest.y, max(nearest.x, away)));
    }
    return ease(-0.05, 0.3, nearest.y - nearest.x) * (1.0 - 0.5 * nearest.x) * (0.85 + 0.3 * heat);
}

// What they add to the heat, which is 0 on the whole.
float granulation(vec3 at, float pixel_width) {
    Fractal rough = fractal(at, GRANULES_PER_RADIUS * 0.3, 0.75, pixel_width);
    float granule = granule_at(at * GRANULES_PER_RADIUS + rough.gradient * 0.09);
    return (granule - 0.42) * 0.55 * resolved(GRANULES_PER_RADIUS * 1.5, pixel_width) + rough.value * 0.09;
}
