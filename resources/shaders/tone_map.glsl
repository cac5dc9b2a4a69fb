// From the scene and its bloom to the screen's colours.
#include "screen.glsl"

#ifdef VERTEX
void main() { cover_screen(); }
#else
uniform sampler2D picture, narrow_blur;

const float VIGNETTE = 0.22;
// By moonlight the eye loses this share of the colour of dim things, and sees them bluer.
const float NIGHT_GREYING = 0.5;
const vec3 NIGHT_TINT = vec3(0.6, 1.0, 2.0);

void main() {
    vec3 colour = textureLod(picture, spot, 0.0).rgb + textureLod(narrow_blur, spot, 0.0).rgb;
#ifdef HDR
    float brightness = luminance(colour);
    colour = mix(colour, NIGHT_TINT * brightness, night * NIGHT_GREYING * saturate(1.0 - brightness * 8.0));
    colour = to_display(colour);
#endif
    colour *= 1.0 - VIGNETTE * dot(spot - 0.5, spot - 0.5);
    // Half a step of noise breaks up the bands in the sky.
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) - 0.5;
    pixel = vec4(colour + dither / 255.0, 1.0);
}
#endif
