// How much of the haze along each ray the sun reaches (Mitchell 2007). The shadows that cross a ray
// are cast by what lies between it and the sun on the screen, so the open sky is blurred that way.
// GATHER takes short steps, and writes the light and its weight. SPREAD takes long ones, and writes
// what a long way through the haze lays over the scene.
#include "screen.glsl"

#ifdef VERTEX
void main() { cover_screen(); }
#else
#include "weather.glsl"

uniform sampler2D cloud_depths, light_shafts;
const int STEPS = 14;
// What lies this near the sun on the screen counts most, in radians.
const float SOURCE_RAD = 0.22;
const float SHAFT_LIGHT = 0.17, SHAFT_SHADE = 0.8;

// Uneven dust draws a shaft out into streaks. They hang on the sun, and not on the screen.
float streaks(vec3 way) {
    vec3 right = right_of(sun);
    float turn = atan(dot(way, right), dot(way, cross(right, sun)) + 1e-9);
    vec4 waves = sin(turn * vec4(13.0, 23.0, 37.0, 61.0) + time_s * vec4(0.05, -0.07, 0.11, -0.09) + vec4(0.0, 2.0, 5.0, 1.0));
    return dot(waves, vec4(0.34, 0.3, 0.22, 0.14));
}

// The haze glows where the sun reaches it, and is dull in the shadows of clouds and mountains.
vec4 shafts(float open) {
    vec3 way = normalize(through_pixel(spot * screen_size));
    float cosine = dot(way, sun);
    float lit = saturate(open + streaks(way) * open * (1.0 - open) * ease(1.0, 0.995, cosine) * 1.1);
    float strength = ease(0.25, 0.65, dot(view_forward(), sun))
        * mix(0.35, 1.0, ease(0.65, 0.3, sun.y)) * saturate(sunlight.r) * (1.0 - overcast) * (1.0 - whiteout);
    float sunward = phase(cosine, 0.6) / phase(1.0, 0.6);
    float dulled = (1.0 - lit) * sqrt(sunward) * strength * SHAFT_SHADE;
    vec3 shine = cloud_sunlight() * (ease(0.0, 0.5, lit) * ease(1.1, 0.7, lit) * 1.4 * sunward * strength * SHAFT_LIGHT);
    return vec4(shine + skylight * (dulled * 0.12), dulled);
}

void main() {
    vec4 centre = at_sky_depth(sun);
    vec2 to_sun = centre.xy / max(centre.w, 0.05) * 0.5 + 0.5 - spot, sum = vec2(0.0);
    // A sun that is out of the picture is followed only as far as the edge.
    vec2 to_edge = (step(0.0, to_sun) - spot) / (to_sun + (step(0.0, to_sun) - 0.5) * 1e-5);
    vec2 stride = to_sun * (min(min(to_edge.x, to_edge.y), 1.0) / float(STEPS));
    for (int i = 0; i < STEPS; i++) {
#ifdef GATHER
        vec2 offset = stride * (float(i) / float(STEPS) * 2.0);
        float open = textureLod(cloud_depths, spot + offset, 0.0).a;
        float from_sun = length((to_sun - offset) * screen_size) * pixel_angle / SOURCE_RAD;
        // Below zero it is a plane, which is too small to shade the haze, and hides what would.
        sum += vec2(max(open, 0.0), saturate(1.0 + open * 4.0)) / (1.0 + from_sun * from_sun);
#else
        sum += textureLod(light_shafts, spot + stride * float(i), 0.0).rg;
#endif
    }
#ifdef GATHER
    pixel = vec4(sum / float(STEPS), 0.0, 1.0);
#else
    pixel = shafts(saturate(sum.r / max(sum.g, 1e-4)));
#endif
}
#endif
