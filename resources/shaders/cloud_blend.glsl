// Lays the marched clouds and the shafts of light over the scene at its full size. At an outline the
// rays about a pixel fall into a near and a far group. Each has a pass, and the depth test gives
// each sample its own.
#include "cloud_depth.glsl"

#ifdef VERTEX
void main() {
    gl_Position = screen_corner();
}
#else
uniform sampler2D cloud_light, cloud_depths, light_shafts;
// 1 in the far group's pass, and 0 in the near group's.
uniform float far_side;
// Depths that differ by less than this ratio are one surface.
const float OUTLINE_RATIO = 1.25;
// The shafts show nearly in full before what is this far off.
const float SHAFTS_M = 1000.0, GLOW_ON_SKY = 0.55;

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
        float weight = exp(-1.6 * dot(apart, apart)) * float((ahead_m[i] > split_m) == (far_side == 1.0));
        sum += texelFetch(cloud_light, clamp(ray, ivec2(0), last), 0) * weight;
        total += weight;
    }
    vec4 cloud = sum / total;
    vec2 spot = gl_FragCoord.xy / screen_size;
    vec3 depths = textureLod(cloud_depths, spot, 0.0).rgb;
    float cloud_m = depths.g * 1000.0 / max(depths.b, 1e-3);
    float scene_m = far_side == 1.0 ? farthest_m : nearest_m;
    vec2 hazy = 1.0 - exp(-vec2(scene_m, cloud_m * 0.15) / SHAFTS_M);
    vec4 shaft = textureLod(light_shafts, spot, 0.0) * mix(hazy.x, hazy.y, cloud.a);
    // The sky has the lit haze's glow already, so there it is mostly the shadows that show.
    shaft.rgb *= mix(1.0, GLOW_ON_SKY, ease(0.0, view_m, scene_m));
    pixel = shaft + cloud * (1.0 - shaft.a);
}
#endif
