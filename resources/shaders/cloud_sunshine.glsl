// The shadows of the clouds, for the GPU tiers.
#include "weather.glsl"

// Alpha is how much cloud the sun's ray meets. Red, premultiplied, is how high it lies.
uniform sampler2D cloud_shadows;
const float DEEPEST_CLOUD_SHADE = 0.82;

// How much of the sun the clouds let through to a place on the map, 0..1.
float cloud_sunshine(vec3 at) {
    vec2 on_level = at.xz - eye.xz + eye_in_field + shadow_slant() * (lowest_cloud_m - at.y);
    vec4 cloud = textureLod(cloud_shadows, on_level / field_m, 0.0);
    float height_m = mix(lowest_cloud_m, highest_cloud_m, cloud.r / max(cloud.a, 0.004));
    return 1.0 - DEEPEST_CLOUD_SHADE * cloud.a * ease(height_m + 150.0, height_m - 100.0, at.y);
}
