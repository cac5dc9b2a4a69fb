// Smooths edges by blurring along them, after Lottes' FXAA (2009).
#include "screen.glsl"

#ifdef VERTEX
void main() { cover_screen(); }
#else
uniform sampler2D picture;

// Less contrast than this is texture, and is left sharp.
const float LEAST_CONTRAST = 0.05, FULL_CONTRAST = 0.13, SPECK_CONTRAST = 0.2;
const float LONGEST_BLUR_PIXELS = 2.5;

vec3 beside(vec2 pixels) { return textureLod(picture, spot + pixels / screen_size, 0.0).rgb; }

void main() {
    mat4x3 around = mat4x3(beside(vec2(-0.5, -0.5)), beside(vec2(0.5, -0.5)), beside(vec2(-0.5, 0.5)), beside(vec2(0.5, 0.5)));
    vec4 corners = vec4(luminance(around[0]), luminance(around[1]), luminance(around[2]), luminance(around[3]));
    float darkest = min(min(corners.x, corners.y), min(corners.z, corners.w));
    float lightest = max(max(corners.x, corners.y), max(corners.z, corners.w));
    vec2 along = vec2(dot(corners, vec4(1.0, 1.0, -1.0, -1.0)), dot(corners, vec4(-1.0, 1.0, -1.0, 1.0)));
    along /= max(length(along), 1e-4);
    // The nearer an edge is to level or upright, the longer are its steps.
    vec2 far = along * min(0.5 / max(min(abs(along.x), abs(along.y)), 1e-4), LONGEST_BLUR_PIXELS);

    vec3 narrow = (beside(along * 0.45) + beside(along * -0.45)) * 0.5;
    vec3 wide = narrow * 0.5 + (beside(far) + beside(-far)) * 0.25;
    bool left_the_edge = luminance(wide) < darkest || luminance(wide) > lightest;
    float is_edge = ease(LEAST_CONTRAST, FULL_CONTRAST, lightest - darkest);
    vec3 own = beside(vec2(0.0)), mean = (around[0] + around[1] + around[2] + around[3]) * 0.25;
    // A speck has no edge to follow, and would twinkle, so it is spread over its neighbours.
    float is_speck = ease(LEAST_CONTRAST, SPECK_CONTRAST, abs(luminance(own - mean)));
    pixel = vec4(mix(mix(own, left_the_edge ? narrow : wide, is_edge), mean, is_speck * 0.85), 1.0);
}
#endif
