// A planet or a moon, or with RINGS, Saturn's rings. The sunlight's way is always the true one.
// A body is ROCK, GAS or the EARTH, and on a GPU each has its own made-up detail. SATURN is GAS too.
#include "frame.glsl"
#include "lighting.glsl"

VARYING vec2 spot;
// The cosine of the Sun's angle from the zenith. It is cut off at each pixel, and not at the
// vertices, which would give the terminator teeth.
centroid VARYING float sun_height;
// The light under a Sun that stands overhead, and at night.
flat VARYING vec3 noon, midnight;
#if CASTERS > 0 || defined(SATURN) || defined(RINGS)
#define SHADED
#endif
#if defined(SHADED) || defined(GPU)
// The place on the body, in its radii. Not centroid, because its slope sets the finest detail.
VARYING vec3 local;
#endif
#ifndef RINGS
centroid VARYING float air_depth;
#endif
#ifdef EARTH
centroid VARYING float glint;
#endif
// The way to the Sun in the body's axes, and its radius as an angle.
uniform vec4 true_sun;

#ifdef VERTEX
layout(location = 0) in vec3 point;
layout(location = 3) in vec4 extras;
uniform mat4 model;
uniform float flattening, low_sun_gain;

void main() {
    vec3 place = (model * vec4(point, 1.0)).xyz, to_eye = unit(-place), centre = model[3].xyz;
    gl_Position = to_screen * vec4(place, 1.0);
    spot = extras.xy;
#if defined(SHADED) || defined(GPU)
    local = point;
#endif
    vec3 to_light = unit(lights[0].position.xyz - centre * lights[0].position.w);
    midnight = lit(centre, -to_light, to_eye, vec3(1.0), 0.0);
    noon = lit(centre, to_light, to_eye, vec3(1.0), 0.0) - midnight;
#ifdef RINGS
    // Rings are lumps of ice, each with a side toward the Sun.
    sun_height = 0.75;
#else
    sun_height = dot(unit(point / vec3(1.0, 1.0 - flattening, 1.0)), true_sun.xyz) * low_sun_gain;
    vec3 normal = carried_normal(model, point);
    float edge = 1.0 - saturate(dot(normal, to_eye));
    air_depth = edge * edge * 0.75 + 0.06;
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
uniform vec4 casters[2];
uniform vec3 air_colour, umbra_light;
// The clouds' turn, and whether they show.
uniform vec2 ring_span, clouds_shown;

vec3 daylight() { return sqrt(midnight + noon * saturate(sun_height)); }

// About how much of the Sun's disc another body leaves uncovered.
float uncovered(vec3 at, vec4 caster) {
    vec3 to_caster = caster.xyz - at;
    float far = max(dot(to_caster, true_sun.xyz), 1e-6);
    float apart = length(to_caster - true_sun.xyz * far) / far, size = caster.w / far;
    float most = min(size * size / (true_sun.w * true_sun.w), 1.0);
    float overlap = saturate((size + true_sun.w - apart) / (2.0 * min(size, true_sun.w)));
    return 1.0 - most * overlap * (0.6 + 0.4 * overlap);
}

#ifdef RINGS
const float RINGLETS_PER_RADIUS = 130.0;

void main() {
    vec4 ice = texture(second_picture, vec2(spot.y, 0.5));
#ifdef GPU
    float radius = length(local.xz);
    float ringlets = fractal(vec3(radius, 0.0, 0.0), RINGLETS_PER_RADIUS, 0.85, max(fwidth(radius), 2e-5)).value;
    ice = vec4(ice.rgb * (1.0 + ringlets * 0.07), saturate(ice.a + ringlets * 0.45 * ice.a * (1.0 - ice.a)));
#endif
    // Saturn's shadow is a cylinder that points away from the Sun.
    float behind = min(dot(local, true_sun.xyz), 0.0);
    float clear = ease(0.94, 1.0, dot(local, local) - behind * behind);
    pixel = vec4(ice.rgb * daylight() * mix(1.0, 0.1 + 0.9 * clear, light_count), 1.0) * ice.a;
}
#else
// What eclipses and the rings' shadow leave of the colour on the screen.
vec3 unshadowed() {
    float sunshine = 1.0;
#if CASTERS > 0
    for (int index = 0; index < CASTERS; index++) sunshine *= uncovered(unit(local), casters[index]);
#endif
#ifdef SATURN
    float toward_rings = -local.y * 0.902 * sign(true_sun.y) / max(abs(true_sun.y), 1e-6);
    float crossing = (length(local.xz + true_sun.xz * toward_rings) - ring_span.x) / (ring_span.y - ring_span.x);
    sunshine *= 1.0 - textureLod(second_picture, vec2(saturate(crossing), 0.5), 0.0).a * step(0.0, toward_rings) * 0.95;
#endif
#ifdef SHADED
    sunshine = saturate(mix(1.0, sunshine, light_count));
#endif
#if CASTERS > 0
    if (umbra_light.r > 0.0) {
        // Less of the bent light reaches the middle of the shadow. The eye adapts to the penumbra.
        float off_centre = saturate(length(cross(casters[0].xyz - unit(local), true_sun.xyz)) / casters[0].w);
        return mix(umbra_light * (0.6 + 0.4 * off_centre), vec3(pow(sunshine + 0.03, 0.2)), ease(0.0, 0.05, sunshine));
    }
    // The eye makes much of a sliver of the Sun, so an umbra has a plain edge.
    sunshine = mix(0.002, 0.05 + 0.95 * sunshine, ease(0.0, 0.006, sunshine));
#endif
    return vec3(sqrt(sunshine));
}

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
    vec3 light = daylight(), rim = air_colour * light * air_depth;
#ifdef GPU
    vec3 up = unit(local);
    float pixel_width = pixel_size(up);
    Surface surface = surface_at(picture, spot, up, pixel_width);
    vec4 ground = vec4(surface.ground.rgb * relief(surface.slope, up), surface.ground.a);
#else
    vec4 ground = texture(picture, spot);
#endif
    vec3 colour = ground.rgb * light + rim, towns = vec3(0.0);
#ifdef EARTH
#ifdef GPU
    vec4 tops = clouds_at(second_picture, spot, up, clouds_shown.x, pixel_width);
    float cloud = tops.a * clouds_shown.y, whiteness = 0.9 * relief(tops.xyz, up);
#else
    float cloud = texture(second_picture, spot - vec2(clouds_shown.x, 0.0)).r * clouds_shown.y, whiteness = 0.9;
#endif
    // Alpha holds the oceans below one half, and the towns above.
    colour += vec3(0.45, 0.41, 0.34) * (glint * saturate(1.0 - ground.a * 2.0));
    colour = mix(colour, light * whiteness + rim * 0.5, cloud);
    float dark = ease(0.45, 0.12, light.g) + float(light_count == 0.0) * 0.2;
    towns = vec3(2.0, 1.5, 0.75) * (saturate(ground.a - 0.52) * dark * (1.0 - cloud * 0.7));
#endif
    pixel = vec4(colour * unshadowed() + towns, 1.0);
}
#endif
#endif
