// Made-up hills, craters and ice ridges, for a body with a solid surface.
#include "close_up.glsl"

// How steep the hills are, the share of places that have a crater, and the same for ridges.
uniform float hills, craters, ridges;
// Made-up craters stay below the size of those that the map itself shows. In radii.
uniform float largest_crater;

// Of a crater's blanket, the share that lies inside the rim.
const float RIM = 0.56;
const int RIDGE_FAMILIES = 16;

// Each cell of a grid may hold a ball, and where the surface cuts that there is a crater.
// It gives the slope, and then the change of brightness.
vec4 crater_at(vec3 at, vec3 up) {
    vec4 dice = hashed(floor(at));
    float ball = 0.3 + 0.2 * fract(dice.w * 61.0), freshness = fract(dice.w * 17.0);
    vec3 offset = fract(at) - mix(vec3(ball), vec3(1.0 - ball), dice.xyz);
    float depth = dot(offset, up), reach = sqrt(max(ball * ball - depth * depth, 1e-6));
    vec3 outward = (offset - up * depth) / reach;
    float out_by = length(outward), inside = ease(RIM + 0.03, RIM - 0.03, out_by);
    float blanket = saturate((1.0 - out_by) / (1.0 - RIM)), wall = saturate(out_by / RIM);
    // An old crater is worn shallow, and its floor is filled level.
    float bowl = wall * ease(0.5 - freshness, 0.9 - freshness, wall);
    float slope = mix(-0.55 * blanket * blanket, bowl, inside) * (0.25 + 0.75 * freshness * freshness);
    float brightness = mix(blanket * blanket, wall * wall * 1.3 - 0.3, inside) * (0.03 + 0.3 * pow(freshness, 8.0));
    return vec4(unit(outward) * slope, brightness) * (step(dice.w, craters) * ease(0.1, 0.2, reach));
}

vec4 crater_field(vec3 at, vec3 up, float pixel_width) {
    vec4 sum = vec4(0.0);
    mat3 turn = OCTAVE_TURN;
    for (float frequency = 0.5 * RIM / largest_crater; frequency * pixel_width < 0.17; frequency *= 1.3) {
        vec4 crater = crater_at(turn * at * frequency + frequency, turn * up);
        sum += vec4(crater.xyz * turn, crater.w) * resolved(frequency * 3.0, pixel_width);
        turn *= OCTAVE_TURN;
    }
    return sum;
}

// Families of double ridges, each with its own direction and spacing. The slope, then the stain.
vec4 ridge_field(vec3 at, float pixel_width) {
    vec4 sum = vec4(0.0);
    float frequency = 9.0;
    for (int family = 0; family < RIDGE_FAMILIES && ridges > 0.0; family++, frequency *= 1.3) {
        vec3 across = unit(hashed(vec3(family, 1.0, 2.0)).xyz - 0.5);
        vec4 bend = value_noise(at * frequency * 0.22 + float(family));
        float position = dot(at, across) * frequency + bend.w * 0.45;
        vec4 dice = hashed(vec3(floor(position), family, 0.0));
        float aside = (fract(position) - 0.25 - 0.5 * dice.x) / (0.03 + 0.05 * dice.y);
        float strength = step(dice.z, ridges) * ease(-0.4, 0.3, bend.x + dice.w - 0.5);
        float bell = exp(-aside * aside * 2.0) * strength;
        sum.xyz += across * (sin(aside * 4.5) * bell * 0.8 * resolved(frequency * 13.0, pixel_width));
        sum.w += sqrt(bell) * resolved(frequency * 5.0, pixel_width);
    }
    return sum;
}

Surface surface_at(sampler2D map, vec2 spot, vec3 at, float pixel_width) {
    float texel = texel_size(map);
    Fractal rough = fractal(at, 0.35 / texel, 0.86, pixel_width);
    vec4 ground = magnified(map, spot, spot_of(at + rough.gradient * texel * 0.17), pixel_width);
    // Plains lie between the uplands.
    float upland = ease(-0.6, 0.7, value_noise(at * 0.06 / texel).w + rough.value * 0.35);
    vec4 pitted = crater_field(at + rough.gradient * pixel_width * 0.4, at, pixel_width), ridged = ridge_field(at, pixel_width);
    ground.rgb = terraced(ground.rgb, rough.value * 0.5, 0.4 * ease(0.5, 0.15, pixel_width / texel));
    ground.rgb *= (1.0 + rough.value * 0.025 + pitted.w) * (1.0 - vec3(0.08, 0.13, 0.18) * min(ridged.w, 2.0));
    return Surface(ground, rough.crested * hills * (0.3 + upland) + pitted.xyz * 0.7 + ridged.xyz * 0.5);
}
