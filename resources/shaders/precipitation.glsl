// A raindrop or a snowflake, drawn out along its path past the eye. They fill a box that repeats.
#include "frame.glsl"

// Along the streak, and across it.
centroid VARYING vec2 spot;
flat VARYING vec4 tint;

#ifdef VERTEX
// Its place in the box, 0..1, and a random number.
layout(location = 0) in vec4 drop;
// How far all have moved past the eye, in boxes, and the box's side.
uniform vec4 box;
// The path during one picture, and the radius.
uniform vec4 streak;
// The opacity, how far a flake flutters, and 1 for a streak that is one tapering triangle.
uniform vec3 style;

void main() {
    // The box lies ahead of the eye, so that most of it is in view.
    vec3 middle = cross(view_up(), view_right()) * 0.45;
    vec3 in_box = fract(drop.xyz + box.xyz - middle + 0.5) - 0.5;
    vec3 centre = (in_box + middle) * box.w;
    centre += sin(time_s * (1.0 + drop.w) * vec3(1.3, 0.7, 1.7) + drop.w * vec3(90.0, 50.0, 70.0)) * style.y;
    float distance_m = length(centre);
    vec3 way = unit(centre), path = streak.xyz * (0.3 + 0.4 * drop.w);
    vec3 across = path - way * dot(way, path);
    vec3 along = unit(across + view_up() * 1e-5), side = cross(way, along);
    // Thinner than a pixel it would break up, so it grows fainter instead.
    float wanted = streak.w * (0.6 + 0.8 * drop.w), radius = max(wanted, pixel_angle * distance_m * 0.9);
    spot = quad_corner();
    spot.y = mix(spot.y, (spot.y + spot.x * 0.5 + 0.5) * 1.9, style.z);
    gl_Position = to_screen * vec4(centre + (path + along * radius) * spot.x + side * (radius * spot.y), 1.0);

    float shows = ease(0.5, 0.38, max(max(abs(in_box.x), abs(in_box.y)), abs(in_box.z)));
    // None falls inside the cockpit.
    shows *= ease(2.0, 5.0, distance_m - length(path));
    if (shows == 0.0) gl_Position = NOWHERE;
    // Its light is spread along the streak.
    shows *= sqrt(wanted / radius) * mix(0.45, 1.0, radius / (radius + length(across)));
#ifdef HDR
    // In linear light a faint streak shows far more against dark land.
    shows *= shows * 0.9;
#endif
    tint = vec4(from_display(min(cloud_lit * 1.15 + 0.08, 0.95)), 1.0) * (shows * style.x);
}
#else
void main() {
    pixel = tint * saturate((1.0 - dot(spot, spot)) * 1.5);
}
#endif
