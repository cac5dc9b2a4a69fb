// What every shader knows about the frame. Places are relative to the eye unless said otherwise.
layout(std140) uniform Frame {
    mat4 to_screen;
    vec3 eye; float time_s;
    vec2 screen_size; float pixel_angle; float mirrored;
    float fog_density; float mist; float mist_height_m; float whiteout;
    float fog_mode; float cell_m; float span_m; float view_m;
    // The water's height, or far below everything when it is drained.
    float water_m; float orthographic_m; float exposure; float flash;
    // For linear fog, end / (end - start). Then 1 for a fog with a colour of its own.
    float fog_steepness; float fog_is_coloured;
    vec3 sun; float night;
    vec3 sunlight; float overcast;
    vec3 skylight; float snow_cover;
    vec3 groundlight;
    vec3 zenith;
    vec3 horizon;
    vec3 glow;
    vec3 haze;
    vec3 cloud_lit;
    vec3 cloud_shade;
};

// The share of the light that snow gives back, with what bounces about inside it.
const vec3 SNOW = vec3(1.25, 1.28, 1.35);

#define saturate(value) clamp(value, 0.0, 1.0)

// One NaN pixel is spread by bloom into a black square. Two habits keep them out:
// - A varying is `centroid`, or is clamped where it is used. With multisampling, a plain one is
//   taken at the pixel's centre, which can lie outside the triangle and far out of its range.
//   Texture coordinates stay plain, because their slope picks the mipmap.
// - A vector that can be zero goes through `unit`, and a divisor through max(divisor, TINY).
const float TINY = 1e-15;

// normalize, which GLSL leaves undefined for a zero vector.
vec3 unit(vec3 vector) { return vector * inversesqrt(max(dot(vector, vector), TINY * TINY)); }

// By the inverse transpose, which keeps normals upright on sheared and mirrored shapes.
vec3 carried_normal(mat4 model, vec3 normal) {
    // Scaled to about 1 first, or a planet's size would overflow.
    float size = length(model[0].xyz) + length(model[1].xyz) + length(model[2].xyz);
    mat3 axes = mat3(model) / max(size, TINY);
    mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    return unit(cofactors * normal) * (dot(axes[0], cofactors[0]) < 0.0 ? -1.0 : 1.0);
}

// The level direction to the right of a line of sight. Straight down, any will do.
vec3 right_of(vec3 way) { return unit(vec3(-way.z, 0.0, way.x + 1e-9)); }

// smoothstep, which GLSL leaves undefined when the first edge is the larger.
float ease(float from, float to, float value) {
    float share = saturate((value - from) / (to - from));
    return share * share * (3.0 - 2.0 * share);
}

float luminance(vec3 colour) { return dot(colour, vec3(0.2126, 0.7152, 0.0722)); }

// HDR is defined while the GPU tiers draw a landscape. Every shader then writes linear light, which
// is tone-mapped once, at the end. Otherwise shaders write colours as the screen shows them.
#ifdef HDR
// A filmic curve: gain * x (x + toe) / (x (x + shoulder) + middle), which can be inverted.
const float FILM_GAIN = 1.04, FILM_TOE = 0.12, FILM_SHOULDER = 0.62, FILM_MIDDLE = 0.19;

vec3 to_display(vec3 light) {
    vec3 x = max(light * exposure, 0.0);
    return sqrt(saturate(FILM_GAIN * x * (x + FILM_TOE) / (x * (x + FILM_SHOULDER) + FILM_MIDDLE)));
}

// The light that the screen will show as this colour.
vec3 to_linear(vec3 colour) {
    vec3 y = saturate(colour) * saturate(colour) / FILM_GAIN;
    vec3 a = 1.0 - y, b = FILM_TOE - FILM_SHOULDER * y;
    return (sqrt(b * b + 4.0 * FILM_MIDDLE * a * y) - b) / (2.0 * a * exposure);
}

// What a shader writes for a screen colour, and for linear light.
vec3 from_display(vec3 colour) { return to_linear(colour); }
vec3 from_linear(vec3 light) { return light; }

// The same for a premultiplied colour. White is so bright in linear light that a thin veil of it
// would hide all behind it, so what is seen through stops short of white.
vec4 from_display(vec4 colour) {
    float cover = max(max(colour.a, colour.r), max(max(colour.g, colour.b), 1e-6));
    return vec4(to_linear(colour.rgb * (0.9 / cover)) * cover, colour.a);
}

// A faint, pale colour shows far more in linear light than on the screen. This makes up for that.
vec4 thinned(vec4 colour) { return colour * mix(1.0, 0.25 + 0.75 * colour.a, saturate(colour.g / max(colour.a, 1e-4))); }
#else
// From linear light to the screen. The shoulder keeps detail in sunlit snow.
vec3 to_display(vec3 light) { return sqrt(saturate(1.0 - exp(-light))); }
vec3 from_display(vec3 colour) { return colour; }
vec4 from_display(vec4 colour) { return colour; }
vec3 from_linear(vec3 light) { return to_display(light); }
vec4 thinned(vec4 colour) { return colour; }
#endif

// How thick the cloud about the eye is. It starts gently, or its fringe would hide all far things at once.
float whiteout_per_m() { return whiteout * whiteout * whiteout * 0.012; }

// For a place that was measured from the true eye. In the mirror, the eye lies under the water.
vec3 from_this_eye(vec3 place) { return place - vec3(0.0, 2.0 * eye.y * mirrored, 0.0); }
vec3 from_true_eye(vec3 place) { return place + vec3(0.0, 2.0 * eye.y * mirrored, 0.0); }

// The view's axes, in the world.
vec3 view_forward() { return vec3(to_screen[0].w, to_screen[1].w, to_screen[2].w); }
vec3 view_right() { return normalize(vec3(to_screen[0].x, to_screen[1].x, to_screen[2].x)); }
vec3 view_up() { return normalize(vec3(to_screen[0].y, to_screen[1].y, to_screen[2].y)); }

// Through this place on the screen, to one metre ahead.
vec3 through_pixel(vec2 at) {
    vec2 off_centre = (at - screen_size / 2.0) * pixel_angle;
    return view_forward() + view_right() * off_centre.x + view_up() * off_centre.y;
}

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
layout(location = 0) out vec4 pixel;
#endif
