// The Earth from near by: crisp coasts, and made-up hills, cloud edges and street lights.
#include "close_up.glsl"

// The map's alpha is 0 at sea and one half on land.
const float COAST = 0.25;

float land_at(sampler2D map, vec2 spot) { return min(textureLod(map, spot, 0.0).a, 2.0 * COAST); }

// A shock filter: near a coast, the map is read from farther inland or from farther out at sea.
vec2 off_the_coast(sampler2D map, vec2 spot) {
    vec2 texel = 1.0 / vec2(textureSize(map, 0)), east = vec2(texel.x * 0.6, 0.0), south = vec2(0.0, texel.y * 0.6);
    vec2 inland = vec2(land_at(map, spot + east) - land_at(map, spot - east), land_at(map, spot + south) - land_at(map, spot - south));
    float ashore = land_at(map, spot) - COAST, side = clamp(ashore / max(fwidth(ashore), 1e-3), -1.0, 1.0);
    return spot + inland / (length(inland) + 0.08) * texel * side * 0.8;
}

Surface surface_at(sampler2D map, vec2 spot, vec3 at, float pixel_width) {
    float texel = texel_size(map);
    Fractal rough = fractal(at, 0.6 / texel, 0.9, pixel_width);
    vec4 ground = magnified(map, spot, off_the_coast(map, spot_of(at + rough.gradient * texel * 0.17)), pixel_width);
    float land = saturate(ground.a * 2.0);
    // Where the map is busy there are mountains, and where it is even there are plains.
    float busy = saturate(distance(ground.rgb, textureLod(map, spot, 2.0).rgb) * 9.0);
    ground.rgb *= 1.0 + rough.value * 0.035 * land;
    // A town's glow breaks up into lights.
    ground.a += max(ground.a - 0.5, 0.0) * rough.value * 0.8;
    return Surface(ground, rough.crested * (land * (0.05 + 0.14 * busy)));
}

// The slope of the clouds' tops, and then their cover. They have drifted east by this share of a turn.
vec4 clouds_at(sampler2D map, vec2 spot, vec3 at, float drift, float pixel_width) {
    float texel = texel_size(map), c = cos(drift * TAU), s = sin(drift * TAU);
    mat3 back = mat3(c, 0.0, s, 0.0, 1.0, 0.0, -s, 0.0, c);
    Fractal puffs = fractal(back * at, 0.5 / texel, 0.85, pixel_width);
    float soft = magnified(map, spot - vec2(drift, 0.0), spot_of(back * at + puffs.gradient * texel * 0.12), pixel_width).r;
    // Thin cloud is really small clouds with gaps between them.
    float broken = ease(0.0, 0.4, soft * 1.15 - 0.2 + puffs.value * 0.3) * ease(0.0, 0.08, soft);
    float cover = mix(soft, broken * (0.62 + 0.36 * soft) + (1.0 - broken) * soft * 0.4, ease(0.7, 0.15, pixel_width / texel));
    return vec4(-puffs.crested * back * 0.045, cover);
}
