// A mesh's vertex, with its moving parts turned about their hinges.
#include "frame.glsl"
#include "material.glsl"

layout(location = 0) in vec3 point;
layout(location = 1) in vec3 point_normal;
layout(location = 2) in vec4 point_paint;
// The texture's u and v, the joint, and the glow.
layout(location = 3) in vec4 extras;
uniform mat4 model;
// For each joint: a point on the hinge, then the axis and the angle.
uniform vec4 joints[20];

vec3 turned(vec3 vector, vec4 turn) {
    vec3 along = turn.xyz * dot(turn.xyz, vector);
    return along + (vector - along) * cos(turn.w) + cross(turn.xyz, vector) * sin(turn.w);
}

// The share of the light that its paint gives back, or the snow that has settled on it.
vec3 albedo_facing(vec3 normal) {
    return mix(point_paint.rgb * point_paint.rgb, SNOW * 0.8, snow_cover * holds_snow * ease(0.45, 0.62, normal.y));
}

void place_vertex(out vec3 place, out vec3 normal) {
    vec3 local = point, facing = point_normal;
#ifdef JOINTS
    vec4 hinge = joints[int(extras.z) * 2], turn = joints[int(extras.z) * 2 + 1];
    local = hinge.xyz + turned(point - hinge.xyz, turn);
    facing = turned(facing, turn);
#endif
    place = (model * vec4(local, 1.0)).xyz;
    normal = carried_normal(model, facing);
}
