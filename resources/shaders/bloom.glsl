// Bright light bleeds: GATHER keeps what is bright, SPREAD blurs it wider, and JOIN adds the blurs.
#include "screen.glsl"

#ifdef VERTEX
void main() { cover_screen(); }
#else
uniform sampler2D picture, narrow_blur, wide_blur;

#ifdef HDR
const float THRESHOLD = 1.9, BRIGHTEST = 24.0;
// Of the narrow, the wide and the widest blur.
const vec3 STRENGTHS = vec3(0.1, 0.1, 0.11);
// The filmic curve shows what is bright paler than it is, and its glow must match.
const float PALENESS = 0.35, PURE_COLOUR_SHARE = 0.5;
#else
const float THRESHOLD = 0.88, BRIGHTEST = 3.0;
const vec3 STRENGTHS = vec3(0.4, 0.4, 0.2);
const float PALENESS = 0.0, PURE_COLOUR_SHARE = 1.0;
#endif

vec3 beside(sampler2D source, vec2 texels) {
    return textureLod(source, spot + texels / vec2(textureSize(source, 0)), 0.0).rgb;
}

vec3 blurred(sampler2D source, float texels) {
    vec3 total = vec3(0.0);
    for (int x = -1; x <= 1; x++)
        for (int y = -1; y <= 1; y++)
            total += beside(source, vec2(x, y) * texels) * float((2 - abs(x)) * (2 - abs(y)));
    return total / 16.0;
}

// Four readings on a turned square, which is enough to hide the texels of what is blurred already.
vec3 softened(sampler2D source) {
    const vec2 ARM = vec2(0.95, 0.4), CROSS_ARM = vec2(-0.4, 0.95);
    return (beside(source, ARM) + beside(source, -ARM) + beside(source, CROSS_ARM) + beside(source, -CROSS_ARM)) / 4.0;
}

// Of the four texels that meet at this corner of the pixel. All colours lose the same share, or the
// strongest alone would be left, and warm white would bloom orange.
vec3 excess(float x, float y) {
    vec3 light = textureLod(picture, spot + vec2(x, y) / screen_size, 0.0).rgb * exposure;
    float brightness = max(max(luminance(light), max(light.r, light.b) * PURE_COLOUR_SHARE), 1e-4);
    return light * (clamp(brightness - THRESHOLD, 0.0, BRIGHTEST) / brightness);
}

void main() {
#if defined(GATHER)
    vec3 light = (excess(-1.0, -1.0) + excess(1.0, -1.0) + excess(-1.0, 1.0) + excess(1.0, 1.0)) / 4.0;
    pixel = vec4(mix(light, vec3(luminance(light)), PALENESS), 1.0);
#elif defined(SPREAD)
    pixel = vec4(blurred(picture, 1.8), 1.0);
#else
    mat3 blurs = mat3(softened(narrow_blur), softened(wide_blur), softened(picture));
    pixel = vec4(blurs * STRENGTHS / exposure, 1.0);
#endif
}
#endif
