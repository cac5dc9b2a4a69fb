// A glowing rectangle, each part of which shines as a point light does, and most of all straight ahead.

// Its level side, its other side, and the way that it faces.
mat3 area_axes(Light light) {
    vec3 across = right_of(light.spot_direction);
    return mat3(across, cross(across, light.spot_direction), light.spot_direction);
}

vec3 edge_flow(vec3 from, vec3 to) {
    vec3 turn = cross(from, to);
    return unit(turn) * atan(length(turn), dot(from, to));
}

// The mean over the rectangle of: the way to it * the cosine at the light / distance squared. This is
// Lambert's formula for a polygon (Photometria, 1760), which needs only the edges.
vec3 area_flow(Light light, vec3 place) {
    mat3 axes = area_axes(light);
    vec3 centre = light.position.xyz - place, u = axes[0] * light.half_width, v = axes[1] * light.half_height;
    if (dot(centre, axes[2]) > -1e-4) return vec3(0.0);
    vec3 a = centre - u - v, b = centre + u - v, c = centre + u + v, d = centre - u + v;
    vec3 flow = edge_flow(a, b) + edge_flow(b, c) + edge_flow(c, d) + edge_flow(d, a);
    return flow / (8.0 * light.half_width * light.half_height);
}

// The highlight comes from the point nearest the mirrored ray, so it has the rectangle's shape.
vec3 toward_nearest_on_area(Light light, vec3 place, vec3 mirrored_ray) {
    mat3 axes = area_axes(light);
    vec3 from = (place - light.position.xyz) * axes, way = mirrored_ray * axes;
    vec2 halves = vec2(light.half_width, light.half_height);
    vec2 hit = clamp(from.xy + way.xy * (from.z / max(-way.z, 1e-3)), -halves, halves);
    return unit(axes * (vec3(hit, 0.0) - from));
}
