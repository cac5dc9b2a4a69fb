// How much of the haze along each ray the sun reaches (Mitchell 2007). The shadows that cross a ray
// are cast by what lies between it and the sun on the screen, so the open sky is blurred that way.
// GATHER takes short steps, and SPREAD long ones. Red is the light, and green the weight.
#include "screen.glsl"

#ifdef VERTEX
void main() { cover_screen(); }
#else
uniform sampler2D cloud_depths, light_shafts;
const int STEPS = 14;
// What lies this near the sun on the screen counts most, in radians.
const float SOURCE_RAD = 0.22;

void main() {
    vec4 centre = at_sky_depth(sun);
    vec2 to_sun = centre.xy / max(centre.w, 0.05) * 0.5 + 0.5 - spot, sum = vec2(0.0);
    // A sun that is out of the picture is followed only as far as the edge.
    vec2 to_edge = (step(0.0, to_sun) - spot) / (to_sun + (step(0.0, to_sun) - 0.5) * 1e-5);
    vec2 stride = to_sun * (min(min(to_edge.x, to_edge.y), 1.0) / float(STEPS));
    for (int i = 0; i < STEPS; i++) {
#ifdef GATHER
        vec2 offset = stride * (float(i) / float(STEPS) * 2.0);
        float open = textureLod(cloud_depths, spot + offset, 0.0).a;
        float from_sun = length((to_sun - offset) * screen_size) * pixel_angle / SOURCE_RAD;
        // Below zero it is a plane, which is too small to shade the haze, and hides what would.
        sum += vec2(max(open, 0.0), saturate(1.0 + open * 4.0)) / (1.0 + from_sun * from_sun);
#else
        sum += textureLod(light_shafts, spot + stride * float(i), 0.0).rg;
#endif
    }
    pixel = vec4(sum / float(STEPS), 0.0, 1.0);
}
#endif
