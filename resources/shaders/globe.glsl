// A planet or a moon, or with RINGS, Saturn's rings. The sunlight's way is always the true one.
// A body is ROCK, GAS or the EARTH, and on a GPU each has its own made-up detail. SATURN is GAS too,
// and the MOON is ROCK.
#include "frame.glsl"
#include "lighting.glsl"

VARYING vec2 spot;
#if defined(RINGS) || defined(GPU)
#define HAS_LOCAL
// The place on the body, in its radii. Not centroid, because its slope sets the finest detail.
VARYING vec3 local;
#endif
// On the screen, the light is `dark + day * sqrt(sun_height + twilight)`. That is the root of the
// sunlight and the ambient together, for the price of one root and not three.
flat VARYING vec3 dark, day;
#ifndef RINGS
flat VARYING float twilight;
// The cosine of the Sun's angle from the zenith. It is cut off at each pixel, and not at the
// vertices, which would give the terminator teeth.
centroid VARYING float sun_height;
centroid VARYING float air_depth;
#endif
#ifdef EARTH
centroid VARYING float glint;
#endif
#ifdef SATURN
// Where the way to the Sun meets the rings' plane, in x and z, and how far off that is.
VARYING vec3 ring_crossing;
#endif
#if CASTERS > 0
// For each body that eclipses the Sun, in widths of the smaller disc: from the Sun's centre to its own.
// Then the gap at which the discs touch, the most of the Sun that it can cover, and its own radius.
VARYING vec3 caster_offset[CASTERS];
centroid VARYING vec3 caster_disc[CASTERS];
#endif
// The way to the Sun in the body's axes, and its radius as an angle.
uniform vec4 true_sun;

#ifdef VERTEX
layout(location = 0) in vec3 point;
layout(location = 3) in vec4 extras;
uniform mat4 model;
uniform float flattening, low_sun_gain;
// Their centres and radii, in the body's axes and radii.
uniform vec4 casters[2];

#if CASTERS > 0
void sight_caster(int index) {
    vec3 to_caster = casters[index].xyz - point;
    float far = max(dot(to_caster, true_sun.xyz), 1e-6), size = casters[index].w / far;
    float width = 2.0 * min(size, true_sun.w);
    caster_offset[index] = (to_caster / far - true_sun.xyz) / width;
    caster_disc[index] = vec3((size + true_sun.w) / width, min(size * size / (true_sun.w * true_sun.w), 1.0), size / width);
}
#endif

void main() {
    vec3 place = (model * vec4(point, 1.0)).xyz, to_eye = unit(-place), centre = model[3].xyz;
    gl_Position = to_screen * vec4(place, 1.0);
    spot = extras.xy;
#ifdef HAS_LOCAL
    local = point;
#endif
    vec3 to_light = unit(lights[0].position.xyz - centre * lights[0].position.w);
    vec3 midnight = lit(centre, -to_light, to_eye, vec3(1.0), 0.0), noon = lit(centre, to_light, to_eye, vec3(1.0), 0.0);
#ifdef RINGS
    // Rings are lumps of ice, each with a side toward the Sun.
    day = sqrt(mix(midnight, noon, 0.75));
    dark = day * mix(1.0, 0.1, light_count);
#else
    twilight = midnight.g / max(noon.g - midnight.g, 0.01);
    day = (sqrt(noon) - sqrt(midnight)) / (sqrt(1.0 + twilight) - sqrt(twilight));
    dark = sqrt(midnight) - day * sqrt(twilight);
    sun_height = dot(unit(point / vec3(1.0, 1.0 - flattening, 1.0)), true_sun.xyz) * low_sun_gain;
    vec3 normal = carried_normal(model, point);
    float edge = 1.0 - saturate(dot(normal, to_eye));
    air_depth = edge * edge * 0.75 + 0.06;
#endif
#if CASTERS > 0
    for (int index = 0; index < CASTERS; index++) sight_caster(index);
#endif
#ifdef SATURN
    float toward_rings = -point.y * (1.0 - flattening) * sign(true_sun.y) / max(abs(true_sun.y), 1e-6);
    ring_crossing = vec3(point.xz + true_sun.xz * toward_rings, toward_rings);
#endif
#ifdef EARTH
    vec3 half_way = unit(unit(mat3(model) * true_sun.xyz) + to_eye);
    glint = pow(max(dot(normal, half_way), 1e-6), 90.0) * step(0.0, sun_height) * light_count;
#endif
}
#else
#ifdef GPU
#include "close_up.glsl"
#if defined(EARTH)
#include "close_up_earth.glsl"
#elif defined(ROCK)
#include "close_up_rock.glsl"
#else
#include "close_up_gas.glsl"
#endif
#endif
uniform sampler2D picture, second_picture;
uniform vec3 air_colour;
// The rings' inner radius, and one over their width.
uniform vec2 ring_span;
// The clouds' turn, and whether they show.
uniform vec2 clouds_shown;

#ifdef RINGS
const float RINGLETS_PER_RADIUS = 60.0;

void main() {
#ifdef GPU
    // The true radius, or the mesh's corners would show from near by.
    float radius = length(local.xz);
    vec4 ice = texture(second_picture, vec2((radius - ring_span.x) * ring_span.y, 0.5));
    float ringlets = fractal(vec3(radius, 0.0, 0.0), RINGLETS_PER_RADIUS, 1.0, max(fwidth(radius), 2e-5)).value;
    ice = vec4(ice.rgb * (1.0 + ringlets * 0.11), saturate(ice.a + ringlets * 0.6 * ice.a * (1.0 - ice.a)));
#else
    vec4 ice = texture(second_picture, vec2(spot.y, 0.5));
#endif
    // Saturn's shadow is a cylinder that points away from the Sun.
    float behind = min(dot(local, true_sun.xyz), 0.0);
    float clear = ease(0.94, 1.0, dot(local, local) - behind * behind);
    pixel = vec4(ice.rgb * mix(dark, day, clear), 1.0) * ice.a;
}
#else
#if CASTERS > 0
// Sunlight that the Earth's air has reddened and bent into its shadow.
const vec3 COPPER = vec3(0.74, 0.3, 0.14);

// About how much of the Sun's disc one body leaves uncovered.
float uncovered(int index) {
    float overlap = saturate(caster_disc[index].x - length(caster_offset[index]));
    return 1.0 - caster_disc[index].y * overlap * (0.6 + 0.4 * overlap);
}

// What eclipses leave of the colour on the screen.
vec3 uneclipsed() {
    float sunshine = 1.0;
    for (int index = 0; index < CASTERS; index++) sunshine *= uncovered(index);
    sunshine = saturate(mix(1.0, sunshine, light_count));
#ifdef MOON
    // Less of the bent light reaches the middle of the shadow. The eye adapts to the penumbra.
    float off_centre = saturate(length(caster_offset[0]) / max(caster_disc[0].z, TINY));
    return mix(COPPER * (0.6 + 0.4 * off_centre), vec3(pow(sunshine + 0.03, 0.2)), ease(0.0, 0.05, sunshine));
#else
    // The eye makes much of a sliver of the Sun, so an umbra has a plain edge.
    return vec3(sqrt(0.002 + 0.95 * sunshine + min(sunshine * 8.0, 0.048)));
#endif
}
#endif

#ifdef SATURN
// What the rings' shadow leaves of it.
float through_rings() {
    float across = saturate((length(ring_crossing.xy) - ring_span.x) * ring_span.y);
#ifdef GPU
    float cover = textureLod(second_picture, vec2(across, 0.5), 0.0).a;
#else
    float cover = texelFetch(second_picture, ivec2(across * float(textureSize(second_picture, 0).x - 1), 0), 0).a;
#endif
    return 1.0 - cover * (0.4 + 0.35 * cover * cover) * step(0.0, ring_crossing.z) * light_count;
}
#endif

#ifdef GPU
// How much brighter a slope is than level ground. Under a high Sun it is overdone, so that it shows.
float relief(vec3 slope, vec3 up) {
    float height = dot(up, true_sun.xyz);
    vec3 sunward = true_sun.xyz - up * height;
    float gain = 1.0 - dot(slope, sunward) / ((length(sunward) + 0.2) * (0.25 + 0.6 * abs(height)));
    return mix(1.0, sqrt(clamp(gain, 0.06, 2.0)), ease(-0.05, 0.02, height) * light_count);
}
#endif

void main() {
    vec3 light = dark + day * sqrt(saturate(sun_height) + twilight);
#ifdef GPU
    vec3 up = unit(local);
    float pixel_width = pixel_size(up);
    Surface surface = surface_at(picture, spot, up, pixel_width);
    vec4 ground = vec4(surface.ground.rgb * relief(surface.slope, up), surface.ground.a);
#ifdef EARTH
    // Without a GPU, the clouds are part of the map.
    vec4 tops = clouds_at(second_picture, spot, up, clouds_shown.x, pixel_width);
    ground = mix(ground, vec4(vec3(0.87 * relief(tops.xyz, up)), 0.5), tops.a * clouds_shown.y);
#endif
#else
    vec4 ground = texture(picture, spot);
#endif
    vec3 colour = (ground.rgb + air_colour * air_depth) * light;
#ifdef EARTH
    // Alpha holds the oceans below one half, and the towns above.
    colour += vec3(0.45, 0.41, 0.34) * (glint * max(1.0 - ground.a * 2.0, 0.0));
#endif
#ifdef SATURN
    colour *= through_rings();
#endif
#if CASTERS > 0
    colour *= uneclipsed();
#endif
#ifdef EARTH
    colour += vec3(2.0, 1.5, 0.75) * (max(ground.a - 0.52, 0.0) * saturate(1.36 - 3.0 * light.g));
#endif
    pixel = vec4(colour, 1.0);
}
#endif
#endif
