// A mesh as the sun sees it. Each instance goes into the next cascade of the shadow maps.
#define CASTER
#include "shadow_maps.glsl"

#ifdef VERTEX
#include "mesh_vertex.glsl"

void main() {
    vec3 place, normal;
    place_vertex(place, normal);
    cast_into(int(first_cascade) + gl_InstanceID, place);
}
#else
void main() {}
#endif
