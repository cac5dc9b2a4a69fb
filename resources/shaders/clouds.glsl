// One puff of a cloud (Wang 2004): a picture that faces the eye, lit by its normals and by where
// it sits in the cloud.
#include "fog.glsl"
#include "weather.glsl"
#ifdef HDR
#include "atmosphere.glsl"
#endif

VARYING vec2 spot;
// The puff's mean colour, and its opacity.
centroid VARYING vec4 body;
// What each of the picture's channels adds to the light, and that light's colour.
flat VARYING vec4 relief;
flat VARYING vec3 lit;

#ifdef VERTEX
layout(location = 0) in vec4 puff;
// Its place from the middle of its cloud, and its radius, both in the cloud's half widths.
layout(location = 1) in vec4 within;
// How far it reaches up and down, in radii; how far away it is drawn; and a random number.
layout(location = 2) in vec4 form;
// A puff fades out between these distances, in radii, and gives way to the whiteout.
uniform vec2 too_near;

// A hexagon leaves out the picture's empty corners.
const vec2 OUTLINE[6] = vec2[](
    vec2(-0.577, 1.0), vec2(0.577, 1.0), vec2(-1.155, 0.0), vec2(1.155, 0.0), vec2(-0.577, -1.0), vec2(0.577, -1.0)
);

// The deck hides what lies on its other side.
float on_this_side(float height_m) {
    if (deck_m == 0.0) return 1.0;
    float top_m = deck_m + deck_depth_m;
    return eye.y < top_m - deck_depth_m / 2.0 ? ease(deck_m + 200.0, deck_m - 150.0, height_m)
                                              : ease(top_m - 100.0, top_m + 150.0, height_m);
}

void main() {
    vec3 centre = puff.xyz - vec3(eye_in_field.x, eye.y, eye_in_field.y);
    centre.xz = mod(centre.xz + field_m / 2.0, field_m) - field_m / 2.0;
    float distance_m = length(centre);
    vec3 way = unit(centre), right = right_of(way), up = cross(right, way);
    vec2 corner = OUTLINE[gl_VertexID];
    // From the side a puff is a dome with a flat base, and from above or below it is round.
    float reach = corner.y > 0.0 ? form.x : form.y;
    vec3 outward = right * corner.x + up * (corner.y * sqrt(mix(reach * reach, 1.0, way.y * way.y)));
    vec3 place = centre + outward * puff.w;

    float opacity = ease(form.z, form.z * 0.72, distance_m) * (1.0 - whiteout);
    opacity *= ease(too_near.x, too_near.y, distance_m / max(puff.w, TINY));
    gl_Position = opacity > 0.0 ? to_screen * vec4(place, 1.0) : NOWHERE;
    opacity *= on_this_side(eye.y + place.y);

    // Each picture hangs from an axis of its own, so that they do not all spin as one passes under.
    float turn = form.w * 97.0;
    vec3 across = unit(cross(way, vec3(sin(turn) * 0.6, 1.0, cos(turn) * 0.6))), along = cross(across, way);
    vec3 on_picture = right * corner.x + up * corner.y;
    float picture = floor(form.w * 4.0);
    spot = vec2(dot(on_picture, across), dot(on_picture, along)) * 0.25 + 0.25;
    spot += vec2(mod(picture, 2.0), floor(picture / 2.0)) * 0.5;

    // The side of the puff that the eye sees, as a place in the cloud.
    vec3 seen = within.xyz + (outward * 0.8 - way * 0.45) * within.w;
    seen.y /= form.x;
    float backlit = saturate(dot(way, sun));
    backlit *= backlit;
    float light = 0.5 + dot(unit(seen), sun) * 0.3 + clamp(seen.y, -0.35, 0.3) * 0.95 - backlit * 0.12;
    vec3 shine = sun * 0.36 + vec3(0.0, 0.16, 0.0);
    vec2 slope = vec2(dot(shine, across), dot(shine, along));
    // Against the sun, it is the thin edges that shine.
    relief = vec4(slope * 2.0, 0.3, -slope.x - slope.y - 0.19);

#ifdef HDR
    vec4 air = aerial_perspective(centre * 0.6);
    vec3 shade = skylight * 0.62 + groundlight * 0.25 + sunlight * 0.035;
    vec3 bright = cloud_sunlight() * (0.62 + backlit * 0.3) + skylight * 0.3;
#else
    float shows = mix(fog_factor(distance_m), 1.0, deck_m == 0.0 ? 0.35 : 0.0);
    vec4 air = vec4(sky_colour(way) * (1.0 - shows), shows);
    vec3 shade = cloud_shade, bright = mix(cloud_lit, glow * 1.1, backlit) - cloud_shade;
#endif
    vec3 colour = shade + bright * clamp(light, -0.1, 0.95) + lightning_glow(place) * 0.4;
    body = vec4(colour * air.a + air.rgb, 1.0) * opacity;
    lit = bright * air.a * opacity;
}
#else
uniform sampler2D clouds;

void main() {
    vec4 picture = texture(clouds, spot);
    pixel = body * picture.a + vec4(lit * dot(picture, relief), 0.0);
}
#endif
