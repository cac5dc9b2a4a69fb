// Bright light bleeds: GATHER keeps what is bright, SPREAD blurs it wider, ADD lays both on top.
#include "frame.glsl"

VARYING vec2 spot;

#ifdef VERTEX
void main() {
    spot = quad_corner() + 1.0;
    gl_Position = vec4(spot * 2.0 - 1.0, 0.0, 1.0);
}
#else
uniform sampler2D picture, narrow_blur, wide_blur;

vec3 blurred(sampler2D source, float texels) {
    vec2 reach = texels / vec2(textureSize(source, 0));
    vec3 total = vec3(0.0);
    for (int x = -1; x <= 1; x++)
        for (int y = -1; y <= 1; y++)
            total += textureLod(source, spot + vec2(x, y) * reach, 0.0).rgb * float((2 - abs(x)) * (2 - abs(y)));
    return total / 16.0;
}

void main() {
#if defined(GATHER)
    pixel = vec4(clamp(blurred(picture, 2.0) - 0.88, 0.0, 3.0), 1.0);
#elif defined(SPREAD)
    pixel = vec4(blurred(picture, 2.5), 1.0);
#else
    vec3 colour = textureLod(picture, spot, 0.0).rgb;
#ifdef HDR
    colour = to_display(colour + (blurred(narrow_blur, 1.2) + blurred(wide_blur, 1.2)) * 0.05);
#else
    colour += blurred(narrow_blur, 1.2) * 0.4 + blurred(wide_blur, 1.2) * 0.55;
#endif
    colour *= 1.0 - 0.26 * dot(spot - 0.5, spot - 0.5);
    // Half a step of noise breaks up the bands in the sky.
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) - 0.5;
    pixel = vec4(colour + dither / 255.0, 1.0);
#endif
}
#endif
