// A cube of shadow maps around each light. One texture has a row of six faces for each.
// The first SHADOWS lights cast them. EACH_SHADOW(DO) is DO(index, hard_shadow or soft_shadow) for each.
// It stands in for a loop, which would make a software driver work out both kinds for every light.

struct ShadowCube {
    mat4 to_cube;
    // A depth is gain * (1 - near / distance). `zoom` has narrowed the first face onto the casters.
    float near, gain, zoom, texels;
};
layout(std140) uniform Shadows {
    // As a constant it would unroll the loops, which are then slow to compile.
    int soft_taps;
    ShadowCube cubes[8];
};

// The place, in each light's cube. Not centroid: a driver's small error in that, times the distance to
// a directional light, would shade the edges of all triangles. It only picks texels, so any value is safe.
VARYING vec3 seen_by[SHADOWS];

#ifdef VERTEX
// A surface is tested this many texels off itself, so that it does not shade itself.
const float NORMAL_OFFSET_TEXELS = 2.0, LIGHT_OFFSET_TEXELS = 1.0;

vec3 in_cube(int index, vec3 place, vec3 normal) {
    ShadowCube cube = cubes[index];
    vec3 to_light = unit(lights[index].position.xyz - place * lights[index].position.w);
    vec3 away = abs((cube.to_cube * vec4(place, 1.0)).xyz);
    float texel = 2.0 * max(max(away.x, away.y), away.z) / (cube.zoom * cube.texels);
#ifdef TWO_SIDED
    normal = faceforward(normal, -to_light, normal);
#endif
    vec3 offset = normal * NORMAL_OFFSET_TEXELS + to_light * LIGHT_OFFSET_TEXELS;
    return (cube.to_cube * vec4(place + offset * texel, 1.0)).xyz;
}

void place_before_lights(vec3 place, vec3 normal) {
#define PLACE(index, shadow) seen_by[index] = in_cube(index, place, normal);
    EACH_SHADOW(PLACE)
}
#else
uniform sampler2DShadow shadow_map;
// The same texture, read as plain depths.
uniform sampler2D scene_depth;

const float GOLDEN_ANGLE = 2.39996, DEEPEST = 0.9999;
// A tap this far aside is also taken this much nearer the light, or a slanted face would shade itself.
const float SLOPE_BIAS = 1.2;

// The spot on a face in -1..1, the distance along that face's axis, and the face's number.
vec4 on_face(vec3 at) {
    vec3 away = abs(at);
    vec4 face = away.z >= max(away.x, away.y) ? vec4(at, 0.0) : away.x >= away.y ? vec4(at.yzx, 2.0) : vec4(at.zxy, 4.0);
    float ahead = max(abs(face.z), 1e-6);
    return vec4(face.xy / ahead, ahead, face.w + float(face.z < 0.0));
}

vec2 in_texture(int index, float face, vec2 spot) {
    float edge = 1.0 - 2.0 / cubes[index].texels;
    return (clamp(spot, -edge, edge) * 0.5 + 0.5 + vec2(face, index)) / vec2(6.0, SHADOWS);
}

float depth_at(int index, float ahead) {
    return min(cubes[index].gain * (ahead - cubes[index].near) / ahead, DEEPEST);
}

// The share of the light that reaches a place.
// Two taps, one texel apart, turn a chequered caster into an even half shade.
float hard_shadow(int index, vec3 at) {
    vec4 face = on_face(at);
    vec3 lookup = vec3(in_texture(index, face.w, face.xy), depth_at(index, face.z));
    vec3 aside = vec3(0.5 / (6.0 * cubes[index].texels), 0.0, 0.0);
    return 0.5 * (textureLod(shadow_map, lookup + aside, 0.0) + textureLod(shadow_map, lookup - aside, 0.0));
}

// Percentage-closer soft shadows (Fernando, 2005): the farther the caster, the wider the penumbra.
float soft_shadow(int index, vec3 at) {
    ShadowCube cube = cubes[index];
    vec4 face = on_face(at);
    float radius = 1.13 * sqrt(lights[index].half_width * lights[index].half_height);
    // A spiral of taps, turned differently in each pixel, trades bands for fine grain.
    float angle = 6.2832 * fract(52.98292 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
    mat2 turn = mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * (cube.zoom / face.z);
    float blockers = 0.0, depths = 0.0, open = 0.0;
    for (int tap = 0; tap < soft_taps; tap++) {
        float share = float(tap) / float(soft_taps), aside = radius * share, around = float(tap) * GOLDEN_ANGLE;
        vec2 spot = face.xy + turn * vec2(cos(around), sin(around)) * aside;
        float depth = textureLod(scene_depth, in_texture(index, face.w, spot), 0.0).r;
        float blocks = float(depth < depth_at(index, max(face.z - aside * SLOPE_BIAS, 1e-3)));
        blockers += blocks;
        depths += blocks * depth;
    }
    if (blockers == 0.0) return 1.0;
    float blocker = cube.near / max(1.0 - depths / (blockers * cube.gain), 1e-6);
    float penumbra = radius * saturate(face.z / blocker - 1.0) + face.z / (cube.zoom * cube.texels);
    for (int tap = 0; tap < soft_taps; tap++) {
        float aside = penumbra * sqrt((float(tap) + 0.5) / float(soft_taps)), around = float(tap) * GOLDEN_ANGLE;
        vec2 spot = face.xy + turn * vec2(cos(around), sin(around)) * aside;
        float depth = depth_at(index, max(face.z - aside * SLOPE_BIAS, 1e-3));
        open += textureLod(shadow_map, vec3(in_texture(index, face.w, spot), depth), 0.0);
    }
    return open / float(soft_taps);
}
#endif
