// One puff of a cloud (Wang 2004): a picture that faces the eye, lit by its normals and by where
// it sits in the cloud.
#include "fog.glsl"
#include "weather.glsl"
#ifdef HDR
#include "atmosphere.glsl"
#endif

VARYING vec2 spot;
// The puff's mean colour, and its opacity. On `low` one serves for all of it, which is far cheaper.
#ifdef LOW
flat VARYING vec4 body;
const float SHADED_ACROSS = 0.0;
#else
centroid VARYING vec4 body;
const float SHADED_ACROSS = 1.0;
#endif
// What each of the picture's channels adds to the light, and that light's colour.
flat VARYING vec4 relief;
flat VARYING vec3 lit;
#ifdef HDR
flat VARYING vec4 air;
// The light that comes through its thin edge.
centroid VARYING vec3 lining;
#endif

#ifdef VERTEX
#include "puff.glsl"

layout(location = 0) in vec4 puff;
// Its place from the middle of its cloud, and its radius, both in the cloud's half widths.
layout(location = 1) in vec4 within;
// How far it reaches up and down, in radii; how far away it is drawn; and a random number.
layout(location = 2) in vec4 form;
// A puff fades out between these distances, in radii, and gives way to the whiteout.
uniform vec2 too_near;


// Puffs are drawn wider and lower than they are, so that they join into one cloud.
const float SQUAT = 0.82;
// A hexagon leaves out the picture's empty corners, and this share of it the empty rim.
const float FILLED = 0.88;
const vec2 OUTLINE[6] = vec2[](
    vec2(-0.577, 1.0), vec2(0.577, 1.0), vec2(-1.155, 0.0), vec2(1.155, 0.0), vec2(-0.577, -1.0), vec2(0.577, -1.0)
);

// The deck hides what lies on its other side.
float on_this_side(float height_m) {
    if (deck_m == 0.0) return 1.0;
    float top_m = deck_m + deck_depth_m;
    return is_above_deck() ? ease(top_m, top_m + 200.0, height_m) : ease(deck_m, deck_m - 250.0, height_m);
}

void main() {
    vec3 centre = puff.xyz - vec3(eye_in_field.x, eye.y, eye_in_field.y);
    centre.xz = mod(centre.xz + field_m / 2.0, field_m) - field_m / 2.0;
    float distance_m = length(centre);
    vec3 way = unit(centre), right = right_of(way), up = cross(right, way);
    vec2 corner = OUTLINE[gl_VertexID] * FILLED;
    // From the side a puff is a dome with a flat base, and from above or below it is round.
    float reach = corner.y > 0.0 ? form.x : form.y;
    float squat = mix(SQUAT, 1.0, way.y * way.y);
    vec3 outward = right * (corner.x / squat) + up * (corner.y * squat * sqrt(mix(reach * reach, 1.0, way.y * way.y)));
    vec3 place = centre + outward * puff.w;

    // Under the deck the far ones would hardly show.
    float farthest_m = eye.y < deck_m ? form.z * 0.6 : form.z;
    float opacity = ease(farthest_m, farthest_m * 0.78, distance_m) * (1.0 - whiteout);
    // The largest stay until the eye is in them, so that the cloud does not melt away before it.
    vec2 fades = mix(too_near, vec2(0.6, 1.1), ease(0.3, 0.4, within.w));
    opacity *= ease(fades.x, fades.y, distance_m / max(puff.w, TINY));
    gl_Position = opacity > 0.0 ? to_screen * vec4(place, 1.0) : NOWHERE;
    opacity *= on_this_side(eye.y + centre.y + outward.y * puff.w * SHADED_ACROSS);

    // Each picture hangs from an axis of its own, so that they do not all spin as one passes under.
    float turn = form.w * 97.0;
    vec3 across = unit(cross(way, vec3(sin(turn) * 0.6, 1.0, cos(turn) * 0.6))), along = cross(across, way);
    vec3 on_picture = right * corner.x + up * corner.y;
    spot = vec2(dot(on_picture, across), dot(on_picture, along)) * 0.25 + middle_of_picture(form);

    // The side of the puff that the eye sees, as a place in the cloud.
    vec3 seen = within.xyz + (outward * (0.8 * SHADED_ACROSS) - way * 0.45) * within.w;
    seen.y /= form.x;
    float backlit = saturate(dot(way, cloud_sun));
    backlit *= backlit;
    // Against the light a cloud is dark in its middle, and bright at its rim.
    float rim = ease(0.25, 0.95, length(cross(seen, way)));
    // A high sun lights the tops. A low one reaches the bases too.
    float top = clamp(seen.y, -0.35, 0.3) * mix(0.45, 0.95, ease(0.0, 0.3, cloud_sun.y));
    float light = 0.56 + dot(unit(seen), cloud_sun) * 0.3 + top + backlit * (rim * 0.6 - 0.27);
    vec3 shine = mix(cloud_sun * 0.36 + vec3(0.0, 0.4, 0.0), cloud_sun * 0.4 + vec3(0.0, 0.14, 0.0), SHADED_ACROSS);
    shine += unit(within.xyz) * (backlit * backlit * 0.35);
    vec2 slope = vec2(dot(shine, across), dot(shine, along));
    relief = vec4(slope * 2.0, 0.3, -slope.x - slope.y - 0.19);

    light = clamp(light, mix(0.32, 0.08, SHADED_ACROSS), mix(0.8, 0.95, SHADED_ACROSS));
    // Under the deck they are thin rags, a little darker than it is.
    light = mix(light, light * 0.36, overcast);
    opacity *= 1.0 - overcast * 0.45;
#ifdef HDR
    vec3 contrast = cloud_lit * min(0.92 / max(cloud_lit.g, 0.1), 1.04) - cloud_shade;
#else
    vec3 contrast = cloud_lit - cloud_shade;
#endif
    // A high sheet is thin, and lets the light through.
    vec3 colour = cloud_shade + contrast * (is_sheet(form) ? 0.95 : light) + lightning_glow(centre) * 0.4;
    contrast *= 1.0 - overcast * 0.6;
#ifdef HDR
    air = aerial_perspective(centre * mix(0.5, 0.9, overcast));
    // Only the side that is turned out of the cloud, or each puff would have an outline.
    float outer = rim * rim * saturate(dot(cross(outward, way), unit(cross(within.xyz, way))) * 1.4 - 0.4);
    lining = cloud_sunlight() * (backlit * backlit * backlit * outer * 3.0 * (1.0 - overcast) * float(!is_sheet(form)));
    body = vec4(colour, opacity);
    lit = contrast;
#else
    float shows = mix(fog_factor(distance_m), 1.0, deck_m + fog_is_coloured == 0.0 ? 0.35 : 0.0);
    body = vec4(mix(sky_colour(way), colour, shows), 1.0) * opacity;
    lit = contrast * (shows * opacity);
#endif
}
#else
uniform sampler2D clouds;
// Any nearer to white, and a cloud would bloom.
const float BRIGHTEST = 0.915;

void main() {
    vec4 picture = texture(clouds, spot);
    float bumps = dot(picture, relief);
#ifdef HDR
    // It is shaded in the screen's colours, in which equal steps look equal.
    vec3 colour = body.rgb + lit * (bumps / max(picture.a, 0.05));
    vec3 light = to_linear(min(colour, BRIGHTEST)) + lining * (1.0 - picture.a);
    pixel = vec4(light * air.a + air.rgb, 1.0) * (body.a * picture.a * picture.a);
#else
    pixel = body * picture.a + vec4(lit * bumps, 0.0);
#endif
}
#endif
