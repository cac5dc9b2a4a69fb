// The shadows that the land casts. Places are on the map, and not relative to the eye.
#include "look.glsl"

// How much of the sun is seen from a place in the air or on the ground, 0..1.
float land_sunshine(vec3 at) { return textureLod(survey, on_map(at.xz, survey), 0.0).b; }

// The same on the ground, or on the water over it.
float land_sunshine(vec2 at) { return land_sunshine(vec3(at.x, max(height_at(at), water_m), at.y)); }
