// What every shader knows about the frame. Places are relative to the eye unless said otherwise.
layout(std140) uniform Frame {
    mat4 to_screen;
    vec3 eye; float time_s;
    vec2 screen_size; float pixel_angle; float mirrored;
    float fog_density; float mist; float mist_height_m; float whiteout;
    float fog_mode; float cell_m; float span_m; float view_m;
    // The water's height, or far below everything when it is drained.
    float water_m; float orthographic_m; vec2 padding;
    vec3 sun; float night;
    vec3 sunlight;
    vec3 skylight;
    vec3 groundlight;
    vec3 zenith;
    vec3 horizon;
    vec3 glow;
    vec3 haze;
    vec3 cloud_lit;
    vec3 cloud_shade;
};

#define saturate(value) clamp(value, 0.0, 1.0)

// One NaN pixel is spread by bloom into a black square. Two habits keep them out:
// - A varying is `centroid`, or is clamped where it is used. With multisampling, a plain one is
//   taken at the pixel's centre, which can lie outside the triangle and far out of its range.
//   Texture coordinates stay plain, because their slope picks the mipmap.
// - A vector that can be zero goes through `unit`, and a divisor through max(divisor, TINY).
const float TINY = 1e-15;

// normalize, which GLSL leaves undefined for a zero vector.
vec3 unit(vec3 vector) { return vector * inversesqrt(max(dot(vector, vector), TINY * TINY)); }

// The level direction to the right of a line of sight. Straight down, any will do.
vec3 right_of(vec3 way) { return unit(vec3(-way.z, 0.0, way.x + 1e-9)); }

// smoothstep, which GLSL leaves undefined when the first edge is the larger.
float ease(float from, float to, float value) {
    float share = saturate((value - from) / (to - from));
    return share * share * (3.0 - 2.0 * share);
}

// From linear light to the screen. The shoulder keeps detail in sunlit snow.
vec3 to_display(vec3 light) {
    return sqrt(saturate(1.0 - exp(-light)));
}

// For a place that was measured from the true eye. In the mirror, the eye lies under the water.
vec3 from_this_eye(vec3 place) { return place - vec3(0.0, 2.0 * eye.y * mirrored, 0.0); }

// The view's right and up, in the world.
vec3 view_right() { return normalize(vec3(to_screen[0].x, to_screen[1].x, to_screen[2].x)); }
vec3 view_up() { return normalize(vec3(to_screen[0].y, to_screen[1].y, to_screen[2].y)); }

// The depth of the sky: behind all else (FAR_MARGIN in frame.py sees to that), yet so far short of
// the far plane that rounding cannot push it past, where it would be clipped.
const float SKY_DEPTH = 0.9999;

vec4 at_sky_depth(vec3 way) {
    vec4 place = to_screen * vec4(way, 0.0);
    return vec4(place.xy, place.w * SKY_DEPTH, place.w);
}

#ifdef VERTEX
// The corners of a strip of four vertices, in -1..1.
vec2 quad_corner() { return vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1) * 2.0 - 1.0; }
const vec4 NOWHERE = vec4(2.0, 2.0, 2.0, 1.0);
#else
out vec4 pixel;
#endif
