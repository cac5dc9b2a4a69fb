// What changes slowly across the land is found at its vertices on the GPU tiers, and not for each pixel.
#include "cloud_sunshine.glsl"

// Noise about zero, at a wider scale than any in ground_site.glsl.
centroid VARYING float widest_noise;
// The share of the sun that the clouds leave.
centroid VARYING float sun_between_clouds;

#ifdef VERTEX
uniform sampler2D detail;
// It repeats after this many cells, which must divide the world.
const float WIDEST_CELLS = 512.0, WIDEST_STRENGTH = 0.4;

// `step_cells` is about how far apart the vertices are there.
void find_patchiness(vec3 at, float step_cells) {
    float step_texels = step_cells * float(textureSize(detail, 0).x) / WIDEST_CELLS;
    float noise = textureLod(detail, at.zx / (WIDEST_CELLS * cell_m), log2(max(step_texels, TINY))).r;
    widest_noise = (noise * 2.0 - 1.0) * WIDEST_STRENGTH;
    sun_between_clouds = cloud_sunshine(at);
}
#endif
