// Clouds must hide what is seen through, though neither has a place in the depth buffer.
#include "frame.glsl"

#ifdef VERTEX
// Sprite clouds are drawn between two layers. This is the height that parts them, and which is
// being drawn: -1 for the lower, 1 for the upper, or 0 for both.
uniform vec2 layer;

float in_layer(vec3 place) { return step(0.0, (place.y - layer.x) * layer.y); }
#elif defined(ULTRA) && defined(HDR)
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
