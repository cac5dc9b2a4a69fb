// Any lit mesh. It is lit at its vertices unless PER_PIXEL is defined. Shadows are always found for
// each pixel, so with SHADOWS the share of each light that casts them is kept apart until then.
#include "fog.glsl"
#include "lighting.glsl"

// SHADED marks what lighting gives.
#ifdef PER_PIXEL
#define SHADED
centroid VARYING vec3 place;
centroid VARYING vec3 normal;
// Colour and gloss.
centroid VARYING vec4 paint;
centroid VARYING vec4 air;
#elif defined(FLAT)
#define SHADED flat VARYING
#else
#define SHADED centroid VARYING
#endif
#ifdef TEXTURED
VARYING vec2 spot;
// The fog's own light, which the texture must not darken.
centroid VARYING vec3 fog_light;
#endif

vec4 on_screen(vec3 light, vec4 air) {
#ifdef UNTONED
    return vec4(fogged(saturate(light), air), 1.0) * material_diffuse.a;
#else
    return vec4(fogged(to_display(light * 1.7), air), 1.0) * material_diffuse.a;
#endif
}

#ifdef SHADOWS
#include "light_shadows.glsl"
#if SHADOWS == 1 && !defined(PER_PIXEL)
// The vertices can then work out both finished colours, and a pixel only chooses between them.
#define TWO_TONES
#endif
#endif
#if defined(TWO_TONES)
SHADED vec4 in_light, in_shadow;
#elif defined(SHADOWS)
SHADED vec3 indirect;
SHADED vec3 direct[SHADOWS];
SHADED vec4 shaded_air;
#else
SHADED vec4 shaded;
#endif

#if defined(PER_PIXEL) == defined(FRAGMENT)
void shade(vec3 place, vec3 normal, vec4 paint, vec4 air) {
    vec3 to_eye = orthographic_m > 0.0 ? cross(view_right(), view_up()) : unit(-place);
#ifdef TWO_SIDED
    normal = faceforward(normal, -to_eye, normal);
#endif
#ifdef SHADOWS
#ifdef TWO_TONES
    vec3 indirect, direct[1];
#endif
    vec3 ambient = ambient_light, unshadowed = material_emission;
    for (int index = 0; index < LIGHTS; index++) {
        Terms terms = terms_of(lights[index], place, unit(normal), to_eye);
        ambient += terms.ambient;
        vec3 own = reflected(Terms(vec3(0.0), terms.diffuse, terms.specular), paint.rgb, paint.a);
#define KEEP(which, shadow) if (index == which) direct[which] = own;
        EACH_SHADOW(KEEP)
        if (index >= SHADOWS) unshadowed += own;
    }
    indirect = unshadowed + reflected(Terms(ambient, vec3(0.0), vec3(0.0)), paint.rgb, paint.a);
#ifdef TWO_TONES
    in_light = on_screen(indirect + direct[0], air);
    in_shadow = on_screen(indirect, air);
#else
    shaded_air = air;
#endif
#else
    shaded = on_screen(lit(place, unit(normal), to_eye, paint.rgb, paint.a), air);
#endif
}
#endif

#ifdef VERTEX
#include "mesh_vertex.glsl"

// Glossy paint mirrors the sky at a glancing angle, and glowing paint needs no light. Both lie over
// the lit colour as the air does, so they are folded into it.
vec4 with_sheen_and_glow(vec4 air, vec3 way, vec3 normal) {
    float glancing = 1.0 - abs(dot(way, normal));
    float mirror = saturate((glancing * glancing * 0.2 + 0.03) * point_paint.a * point_paint.a * 0.6);
#ifdef UNTONED
    mirror = 0.0;
#endif
    vec3 over = sky_colour(reflect(way, normal)) * mirror + point_paint.rgb * extras.w * 1.25;
    return vec4(air.rgb + over * air.a, air.a * (1.0 - mirror) * (1.0 - extras.w));
}

void main() {
#ifndef PER_PIXEL
    vec3 place, normal;
    vec4 paint, air;
#endif
    place_vertex(place, normal);
    gl_Position = to_screen * vec4(place, 1.0);
    vec4 plain_air = air_before(place);
    air = with_sheen_and_glow(plain_air, unit(place), normal);
    paint = vec4(albedo_facing(normal), point_paint.a);
#ifdef TEXTURED
    fog_light = plain_air.rgb * material_diffuse.a;
    spot = extras.xy;
#endif
#ifndef PER_PIXEL
    shade(place, normal, paint, air);
#endif
#ifdef SHADOWS
    place_before_lights(place, normal);
#endif
}
#else
uniform sampler2D picture;
uniform float alpha_cutoff;

void main() {
#ifdef PER_PIXEL
    shade(place, normal, paint, air);
#endif
#if defined(TWO_TONES)
#define CHOOSE(index, shadow) pixel = mix(in_shadow, in_light, shadow(index, seen_by[index]));
    EACH_SHADOW(CHOOSE)
#elif defined(SHADOWS)
    vec3 light = indirect;
#define ADD(index, shadow) light += direct[index] * shadow(index, seen_by[index]);
    EACH_SHADOW(ADD)
    pixel = on_screen(light, shaded_air);
#else
    pixel = shaded;
#endif
#ifdef TEXTURED
    vec4 texel = texture(picture, spot);
    pixel.rgb = mix(fog_light, pixel.rgb, texel.rgb);
#endif
#ifdef CUT_OUT
    if (texel.a < alpha_cutoff) discard;
#endif
#ifdef CLEAR_TEXTURE
    pixel *= texel.a;
#endif
#ifdef STRAIGHT_ALPHA
    pixel.rgb = saturate(pixel.rgb / max(pixel.a, TINY));
#endif
}
#endif
