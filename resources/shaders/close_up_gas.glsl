// Made-up eddies and streaks, for a body that shows only its clouds.
#include "close_up.glsl"

// How far the eddies carry the clouds, and how plain the streaks are.
uniform float eddies, streaks;

// Winds run east and west, so all shapes are drawn out that way.
const vec3 DRAWN_OUT = vec3(0.7, 1.0, 0.7);

// Curl noise (Bridson, 2007): each octave carries the place along its contours, which winds it up.
vec3 stirred(vec3 at, float frequency, float pixel_width) {
    // Some belts are calm, and some stormy.
    float storminess = eddies * (0.65 + 0.5 * value_noise(at * vec3(3.0, 22.0, 3.0)).w);
    mat3 turn = OCTAVE_TURN;
    for (; frequency * pixel_width < 0.15; frequency *= 1.45) {
        vec3 gradient = value_noise(turn * (at * DRAWN_OUT) * frequency).xyz * turn * DRAWN_OUT;
        at += cross(at, gradient) * (storminess * resolved(frequency * 4.0, pixel_width) / frequency);
        turn *= OCTAVE_TURN;
        storminess *= 0.96;
    }
    return at;
}

Surface surface_at(sampler2D map, vec2 spot, vec3 at, float pixel_width) {
    float texel = texel_size(map);
    vec3 source = stirred(at, 0.4 / texel, pixel_width);
    vec4 ground = magnified(map, spot, spot_of(source), pixel_width);
    // Thin bands, which the eddies draw into filaments.
    Fractal bands = fractal(source * vec3(0.06, 1.0, 0.06), 0.6 / texel, 0.97, pixel_width * (1.0 + eddies));
    ground.rgb = terraced(ground.rgb, bands.value * 0.5, min(streaks * 5.0, 0.4) * ease(0.6, 0.2, pixel_width / texel));
    ground.rgb *= 1.0 + bands.value * streaks * vec3(0.7, 1.0, 1.3);
    Fractal billows = fractal(mix(at, source, 0.4) * DRAWN_OUT, 1.0 / texel, 0.95, pixel_width);
    return Surface(ground, vec3(0.0, bands.crested.y * streaks * 0.6, 0.0) - billows.crested * eddies * 0.06);
}
