// What is seen through is drawn after the volumetric clouds, which must still hide it.
#include "frame.glsl"

#if defined(ULTRA) && defined(HDR)
// As cloud_march.glsl writes it.
uniform sampler2D cloud_depths;

// The share of this fragment that the clouds before it let through.
float unclouded() {
    vec3 cloud = textureLod(cloud_depths, gl_FragCoord.xy / screen_size, 0.0).rgb;
    vec2 ahead_m = cloud.rg * (1000.0 / max(cloud.b, 1e-3));
    float front_m = ahead_m.x, back_m = max(2.0 * ahead_m.y - front_m, front_m + 10.0);
    return 1.0 - cloud.b * ease(front_m, back_m, 1.0 / gl_FragCoord.w);
}
#else
float unclouded() { return 1.0; }
#endif
