// The overcast, as a sheet about the eye: its underside from below, and its top from above.
#include "weather.glsl"

#ifdef VERTEX
// The dome's points: the sheet is met along each of these ways.
layout(location = 0) in vec3 point;

vec3 deck_place() {
    bool above = is_above_deck();
    float apart_m = max(above ? eye.y - deck_m - deck_depth_m : deck_m - eye.y, 40.0);
    return point * vec3(1.0, above ? -1.0 : 1.0, 1.0) * (apart_m / point.y);
}
#endif
