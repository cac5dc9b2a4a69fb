// Lays the marched clouds and the shafts of light over the scene at its full size. At an outline the
// rays about a pixel fall into a near and a far group. Each has a pass, and the depth test gives
// each sample its own.
#include "cloud_depth.glsl"

#ifdef VERTEX
void main() {
    gl_Position = screen_corner();
}
#else
#include "weather.glsl"

uniform sampler2D cloud_light, cloud_depths, light_shafts;
// 1 in the far group's pass, and 0 in the near group's.
uniform float far_side;
// Depths that differ by less than this ratio are one surface.
const float OUTLINE_RATIO = 1.25;
// The shafts show nearly in full before what is this far off.
const float SHAFTS_M = 1500.0;
const float SHAFT_LIGHT = 0.2, SHAFT_SHADE = 0.62;

// Uneven dust draws a shaft out into streaks. They hang on the sun, and not on the screen.
float streaks(vec3 way) {
    vec3 right = right_of(sun);
    float turn = atan(dot(way, right), dot(way, cross(right, sun)) + 1e-9);
    vec4 waves = sin(turn * vec4(13.0, 23.0, 37.0, 61.0) + time_s * vec4(0.05, -0.07, 0.11, -0.09) + vec4(0.0, 2.0, 5.0, 1.0));
    return dot(waves, vec4(0.34, 0.3, 0.22, 0.14));
}

// The haze glows where the sun reaches it, and is dull in the shadows of clouds and mountains.
vec4 shafts() {
    vec3 way = normalize(through_pixel(gl_FragCoord.xy));
    vec2 blurred = textureLod(light_shafts, gl_FragCoord.xy / screen_size, 0.0).rg;
    float open = saturate(blurred.r / max(blurred.g, 1e-4)), cosine = dot(way, sun);
    // Before a mountain little of the way to the sun is open, and that little must show.
    open *= 1.45 - 0.45 * open;
    float lit = ease(0.0, 1.0, open + streaks(way) * open * (1.0 - open) * ease(1.0, 0.995, cosine) * 0.8);
    float strength = ease(0.25, 0.65, dot(view_forward(), sun))
        * mix(0.35, 1.0, ease(0.65, 0.3, sun.y)) * saturate(sunlight.r) * (1.0 - overcast) * (1.0 - whiteout);
    float sunward = phase(cosine, 0.6) / phase(1.0, 0.6);
    float dulled = (1.0 - lit) * sqrt(sunward) * strength * SHAFT_SHADE;
    vec3 shine = cloud_sunlight() * (lit * (1.0 - 0.8 * lit) * 4.0 * sunward * strength * SHAFT_LIGHT);
    return vec4(shine + skylight * (dulled * 0.12), dulled);
}

void main() {
    vec2 among_rays = gl_FragCoord.xy / coarseness;
    ivec2 last = textureSize(cloud_light, 0) - 1;
    float ahead_m[9];
    float nearest_m = scene_ahead_m(ivec2(gl_FragCoord.xy)), farthest_m = nearest_m;
    for (int i = 0; i < 9; i++) {
        ivec2 ray = clamp(ivec2(among_rays) + ivec2(i % 3, i / 3) - 1, ivec2(0), last);
        ahead_m[i] = scene_ahead_m(pixel_of(ray));
        nearest_m = min(nearest_m, ahead_m[i]);
        farthest_m = max(farthest_m, ahead_m[i]);
    }
    bool is_outline = farthest_m > nearest_m * OUTLINE_RATIO;
    if (!is_outline && far_side == 0.0) discard;
    float split_m = is_outline ? sqrt(nearest_m * farthest_m) : 0.0;
    gl_FragDepth = is_outline ? (depth_at_infinity() + to_screen[3].z / split_m) * 0.5 + 0.5 : 0.0;

    vec4 sum = vec4(0.0);
    float total = 1e-9;
    for (int i = 0; i < 9; i++) {
        ivec2 ray = ivec2(among_rays) + ivec2(i % 3, i / 3) - 1;
        vec2 apart = vec2(ray) + 0.5 - among_rays;
        float weight = exp(-2.2 * dot(apart, apart)) * float((ahead_m[i] > split_m) == (far_side == 1.0));
        sum += texelFetch(cloud_light, clamp(ray, ivec2(0), last), 0) * weight;
        total += weight;
    }
    vec4 cloud = sum / total;
    vec3 depths = textureLod(cloud_depths, gl_FragCoord.xy / screen_size, 0.0).rgb;
    float cloud_m = depths.g * 1000.0 / max(depths.b, 1e-3);
    vec2 hazy = 1.0 - exp(-vec2(far_side == 1.0 ? farthest_m : nearest_m, cloud_m * 0.3) / SHAFTS_M);
    vec4 shaft = shafts() * mix(hazy.x, hazy.y, cloud.a);
    pixel = shaft + cloud * (1.0 - shaft.a);
}
#endif
