// Lays a puff's shadow on the map that cloud_sunshine.glsl reads.
#include "weather.glsl"

VARYING vec2 spot;
flat VARYING float height;

#ifdef VERTEX
#include "puff.glsl"

// As in clouds.glsl.
layout(location = 0) in vec4 puff;
layout(location = 2) in vec4 form;
// The map repeats, so a shadow is laid again beyond the far edge, along the axes that are 1 here.
uniform vec2 repeat;

void main() {
    vec2 slant = shadow_slant(), corner = quad_corner();
    vec2 centre = fract((puff.xz - slant * (puff.y - lowest_cloud_m)) / field_m);
    centre += repeat * (1.0 - 2.0 * step(0.5, centre));
    vec2 along = normalize(slant + vec2(1e-6, 0.0)), across = vec2(-along.y, along.x);
    float stretch = length(vec2(1.0, length(slant) * (form.x + form.y) / 2.0));
    vec2 offset = (along * (corner.x * stretch) + across * corner.y) * (puff.w * 1.1 / field_m);
    gl_Position = vec4((centre + offset) * 2.0 - 1.0, 0.0, 1.0);
    spot = corner * 0.25 + middle_of_picture(form);
    height = (puff.y - lowest_cloud_m) / (highest_cloud_m - lowest_cloud_m);
}
#else
uniform sampler2D clouds;

void main() {
    pixel = vec4(height, 0.0, 0.0, 1.0) * (texture(clouds, spot, 1.0).a * 0.7);
}
#endif
