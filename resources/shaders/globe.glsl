// A planet or a moon, or with RINGS, Saturn's rings. Light is worked out at the vertices.
#include "frame.glsl"
#include "lighting.glsl"

VARYING vec2 spot;
centroid VARYING vec3 daylight;
#if CASTERS > 0 || defined(SATURN) || defined(RINGS)
#define SHADED
// The place on the body, in its radii.
centroid VARYING vec3 local;
#endif
#ifndef RINGS
centroid VARYING vec3 rim;
#endif
#ifdef EARTH
// The Sun's glint, and how dark the night is.
centroid VARYING vec2 shine;
#endif

#ifdef VERTEX
layout(location = 0) in vec3 point;
layout(location = 3) in vec4 extras;
uniform mat4 model;
uniform vec3 air_colour;

void main() {
    vec3 place = (model * vec4(point, 1.0)).xyz, to_eye = unit(-place);
    gl_Position = to_screen * vec4(place, 1.0);
    spot = extras.xy;
#ifdef SHADED
    local = point;
#endif
#ifdef RINGS
    // Rings are lumps of ice, each with a side toward the Sun.
    daylight = sqrt(lit(place, unit(lights[0].position.xyz - place), to_eye, vec3(0.75), 0.0));
#else
    vec3 normal = carried_normal(model, point);
    daylight = sqrt(lit(place, normal, to_eye, vec3(1.0), 0.0));
    float edge = 1.0 - saturate(dot(normal, to_eye));
    rim = air_colour * daylight * (edge * edge * 0.75 + 0.06);
#endif
#ifdef EARTH
    shine = vec2(lit(place, normal, to_eye, vec3(0.0), 1.0).r, ease(0.45, 0.12, daylight.g) + float(light_count == 0.0) * 0.2);
#endif
}
#else
uniform sampler2D picture, second_picture;
// The way to the Sun, and its radius as an angle.
uniform vec4 true_sun;
uniform vec4 casters[2];
uniform vec2 ring_span;
uniform float cloud_turn;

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
void main() {
    vec4 ice = texture(second_picture, vec2(spot.y, 0.5));
    // Saturn's shadow is a cylinder that points away from the Sun.
    float behind = min(dot(local, true_sun.xyz), 0.0);
    float clear = ease(0.94, 1.0, dot(local, local) - behind * behind);
    pixel = vec4(ice.rgb * daylight * mix(1.0, 0.1 + 0.9 * clear, light_count), 1.0) * ice.a;
}
#else
// What eclipses and the rings' shadow leave of the colour on the screen.
float unshadowed() {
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
    sunshine = sqrt(saturate(mix(1.0, 0.01 + 0.99 * sunshine, light_count)));
#endif
    return sunshine;
}

void main() {
    vec4 ground = texture(picture, spot);
    vec3 colour = ground.rgb * daylight + rim;
    vec3 towns = vec3(0.0);
#ifdef EARTH
    // Alpha holds the oceans below one half, and the towns above.
    float cloud = texture(second_picture, spot - vec2(cloud_turn, 0.0)).r;
    colour += vec3(1.0, 0.92, 0.75) * (shine.x * saturate(1.0 - ground.a * 2.0) * 0.6);
    colour = mix(colour, daylight * 0.9 + rim * 0.5, cloud);
    towns = vec3(2.0, 1.5, 0.75) * (saturate(ground.a - 0.52) * shine.y * (1.0 - cloud * 0.7));
#endif
    pixel = vec4(colour * unshadowed() + towns, 1.0);
}
#endif
#endif
