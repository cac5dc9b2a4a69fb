// A mesh outdoors on a GPU: paint under a clear coat that reflects the sky, or weathered stone.
#include "daylight.glsl"
#include "lighting.glsl"

centroid VARYING vec3 place;
centroid VARYING vec3 normal;
// Colour and gloss.
centroid VARYING vec4 paint;
centroid VARYING vec4 air;
// The paint's own light, and in alpha the share of the sun that the land and the clouds leave.
centroid VARYING vec4 shining;
#ifdef TEXTURED
VARYING vec2 spot;
#endif

#ifdef VERTEX
#include "mesh_vertex.glsl"

void main() {
    place_vertex(place, normal);
    gl_Position = to_screen * vec4(place, 1.0);
    air = aerial_perspective(place);
    paint = vec4(albedo_facing(normal) * (1.0 - extras.w), point_paint.a);
    shining = vec4(to_linear(point_paint.rgb * 0.97) * (extras.w * extras.w), sunshine_at(eye + place));
#ifdef TEXTURED
    spot = extras.xy;
#endif
}
#else
#include "cloud_veil.glsl"
#include "relief.glsl"

uniform sampler2D picture;
uniform float alpha_cutoff;

// The roughness of matt paint, and of glass.
const float MATT = 0.42, POLISHED = 0.07;
// Planes get more of the sky's light than they would, so that they stand out against dark land.
const float FILL_LIGHT = 0.3;
const float STONE_PICTURE_MEAN = 0.69;

// The sky, and below the horizon the ground.
vec3 surroundings(vec3 way) {
    return mix(groundlight * 0.6, sky_radiance(vec3(way.x, abs(way.y), way.z)), ease(-0.14, 0.03, way.y));
}

void main() {
    vec3 to_eye = unit(-place), facing = unit(normal), albedo = paint.rgb;
#ifdef TWO_SIDED
    facing = faceforward(facing, -to_eye, facing);
#endif
    float sunshine = shining.a * unshadowed(place, facing), openness = 1.0, opacity = material_diffuse.a;
#ifdef TEXTURED
    vec4 texel = texture(picture, spot);
    // Relief gives stone most of the pattern that its picture gives it without a GPU.
    albedo *= mix(texel.rgb * texel.rgb, vec3(STONE_PICTURE_MEAN), is_stone * 0.6);
    if (is_stone > 0.0) {
        Relief crags = rock_relief(eye + place, facing);
        vec3 bumped = tilted(facing, crags.slope);
        albedo *= rock_shade(crags);
        openness = rock_openness(crags) * skylit_side(bumped, facing);
        facing = bumped;
    }
#endif
    vec3 fill = material_ambient * skylight * (FILL_LIGHT * openness * (1.0 + 2.0 * night));
    vec3 light = albedo * (material_diffuse.rgb * daylight(place, facing, sunshine, openness) + fill);

    float coat = saturate(paint.a) * saturate(material_specular.g * 2.0);
    float mirrors = saturate(reflectance(dot(facing, to_eye)) * 0.28 * paint.a * paint.a);
    light = mix(light, surroundings(reflect(-to_eye, facing)), mirrors);
    light += sunlight * (glint(facing, to_eye, mix(MATT, POLISHED, saturate(paint.a * 0.7))) * sunshine * coat);
    light += shining.rgb + material_emission * 1.7;
#ifdef CUT_OUT
    if (texel.a < alpha_cutoff) discard;
#endif
#ifdef CLEAR_TEXTURE
    opacity *= texel.a;
#endif
    pixel = vec4(through_air(light, air), 1.0) * (opacity * unclouded());
}
#endif
