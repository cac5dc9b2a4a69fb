// Cascaded shadow maps: three squares around the view, each wider than the last, seen from the sun.
// They lie side by side in one texture.
#include "frame.glsl"

const int CASCADES = 3;
layout(std140) uniform Shadows {
    // Turns a place so that z points away from the sun.
    mat4 to_sun_view;
    // The centre, so turned, and the half width.
    vec4 cascades[CASCADES];
};
// A cascade is this many times as deep as it is wide.
const float CASCADE_DEPTH = 2.0;

// In -1..1 across the whole texture, from -1..1 in one cascade.
vec3 in_shadow_texture(vec3 within, float cascade) {
    return vec3((within.x + 1.0 + 2.0 * cascade) / float(CASCADES) - 1.0, within.y, within.z / CASCADE_DEPTH);
}

#if defined(CASTER) && defined(VERTEX)
uniform float first_cascade;

void cast_into(int cascade, vec3 place) {
    vec3 within = (mat3(to_sun_view) * place - cascades[cascade].xyz) / cascades[cascade].w;
    gl_Position = vec4(in_shadow_texture(within, float(cascade)), 1.0);
    gl_ClipDistance[0] = 1.0 + within.x;
    gl_ClipDistance[1] = 1.0 - within.x;
}
#elif defined(FRAGMENT)
uniform sampler2DShadow shadow_map;

// A cascade serves out to this share of its half width. The last fades out from the second share.
const float CASCADE_USED = 0.96, SHADOWS_FADE_FROM = 0.7;
// A surface is tested this many texels off itself, so that it does not shade itself.
const float NORMAL_OFFSET_TEXELS = 1.7, DEPTH_OFFSET_TEXELS = 1.2;

// The share of the sun that planes, structures and trees leave to a place.
float unshadowed(vec3 place, vec3 normal) {
    vec3 turned = mat3(to_sun_view) * from_true_eye(place);
    vec4 cascade = cascades[CASCADES - 1];
    float chosen = float(CASCADES - 1), fading = distance(turned, cascade.xyz) / cascade.w;
    for (int index = CASCADES - 2; index >= 0; index--) {
        if (distance(turned, cascades[index].xyz) < cascades[index].w * CASCADE_USED) {
            cascade = cascades[index];
            chosen = float(index);
        }
    }
    vec2 texel = 1.0 / vec2(textureSize(shadow_map, 0));
    vec3 offset = mat3(to_sun_view) * normal * NORMAL_OFFSET_TEXELS - vec3(0.0, 0.0, DEPTH_OFFSET_TEXELS);
    vec3 within = (turned - cascade.xyz) / cascade.w + offset * (2.0 * texel.y);
    vec3 lookup = in_shadow_texture(within, chosen) * 0.5 + 0.5, aside = vec3(texel, 0.0);
#ifdef ULTRA
    float open = 0.25 * (
        textureLod(shadow_map, lookup + aside * vec3(0.9, 0.4, 0.0), 0.0) + textureLod(shadow_map, lookup - aside * vec3(0.9, 0.4, 0.0), 0.0)
        + textureLod(shadow_map, lookup + aside * vec3(-0.4, 0.9, 0.0), 0.0) + textureLod(shadow_map, lookup - aside * vec3(-0.4, 0.9, 0.0), 0.0)
    );
#else
    float open = 0.5 * (textureLod(shadow_map, lookup + aside * 0.4, 0.0) + textureLod(shadow_map, lookup - aside * 0.4, 0.0));
#endif
    return mix(open, 1.0, ease(SHADOWS_FADE_FROM, CASCADE_USED, fading));
}
#endif
