// A picture that faces the eye, stretched along its motion.
#include "cloud_veil.glsl"
#include "fog.glsl"

VARYING vec2 spot;
flat VARYING vec4 tint;
#ifdef HDR
// A glow is painted as the screen shows it. At 1 it is squared into linear light, or it would be a disc.
flat VARYING float squaring;
#endif

#ifdef VERTEX
layout(location = 0) in vec4 ball;
// The stretch, and the picture's number.
layout(location = 1) in vec4 form;
layout(location = 2) in vec4 colour;
// As in `Shape`.
const float GLOW = 0.0, SMOKE = 1.0, FIRE = 5.0;
// Beyond these shares of its radius such a picture is clear, and is cut off.
const float GLOW_FILLS = 0.89, PUFF_FILLS = 0.94;

#ifdef HDR
// What a colour has beyond its alpha shines by itself, this many times as brightly.
const float SHINE = 3.6;
// Flames are heaped on each other, and at that would merge into one yellow blot.
const float FIRE_SHINE = 0.9;

vec4 light_of(vec4 colour) {
    float brightest = max(max(colour.r, colour.g), max(colour.b, 1e-4));
    float shining = ease(0.0, 0.3, 1.0 - colour.a / brightest);
    squaring = shining;
    vec3 own = colour.rgb * colour.rgb * ((form.w == FIRE ? FIRE_SHINE : SHINE) * mix(1.0 / brightest, 1.0, 0.75) / exposure);
    return mix(from_display(colour), vec4(own, colour.a), shining);
}
#else
vec4 light_of(vec4 colour) { return colour; }
#endif

void main() {
    vec2 corner = quad_corner() * (form.w == GLOW ? GLOW_FILLS : form.w == SMOKE || form.w == FIRE ? PUFF_FILLS : 1.0);
    vec3 centre = from_this_eye(ball.xyz), way = unit(centre);
    vec3 across = form.xyz - way * dot(way, form.xyz) + view_up() * (ball.w * 1e-3);
    vec3 up = unit(across), right = cross(way, up);
    float radius = ball.w < 0.0 ? -ball.w * pixel_angle * length(centre) : ball.w;
    vec3 place = centre + (right * corner.x + up * corner.y) * radius + form.xyz * corner.y;
    gl_Position = to_screen * vec4(place, 1.0);
    spot = vec2((form.w + 0.5 + corner.x * 0.48) / 8.0, 0.5 + corner.y * 0.48);
    // One that the eye is about to pass through would fill the screen for nothing.
    float shows = ease(1.6, 3.2, length(centre) / max(radius, TINY)) * in_layer(centre);
    if (shows == 0.0) gl_Position = NOWHERE;
    tint = light_of(colour) * (shows * fog_factor(length(centre)) * exp(-length(centre) * whiteout_per_m()));
}
#else
uniform sampler2D sprites;

void main() {
    vec4 picture = texture(sprites, spot);
#ifdef HDR
    picture.rgb *= mix(vec3(1.0), picture.rgb * 1.5, squaring);
#endif
    pixel = tint * picture * unclouded();
}
#endif
