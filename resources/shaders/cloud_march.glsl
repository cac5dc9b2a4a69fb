// Volumetric clouds (Schneider 2015). Each ray skips to the clouds through a field of distances,
// which noise wears into billows. No frame depends on the one before it.
#include "cloud_depth.glsl"

#ifdef VERTEX
void main() {
    gl_Position = screen_corner();
}
#else
#include "atmosphere.glsl"
#include "weather.glsl"

uniform sampler3D cloud_shapes, cloud_noise;
uniform sampler2D cloud_deck;
// The heights of the distance field's bottom and top, and the distances that 0 and 1 stand for.
uniform vec4 shapes_m;

// Red and green are how many kilometres ahead the cloud's front and its middle lie, premultiplied by
// its opacity in blue. Alpha is how much open sky the ray meets, or -1 if it ends on something near.
layout(location = 1) out vec4 depths;

// A ray is lit once for each slice of cloud that it crosses, and not at each step.
const int MOST_STEPS = 150, MOST_SLICES = 9;
const float SLICE_OPACITY = 0.25, FAINT_SLICE = 0.02;
const float FARTHEST_M = 30000.0, NEAR_THING_M = 120.0;
const float EXTINCTION_PER_M = 0.11, SUN_EXTINCTION_PER_M = 0.05, NEARLY_HIDDEN = 0.05;
// The noise's two sizes, how far each moves the surface, and the most that both can move it out.
const float BILLOW_TILE_M = 1024.0, WISP_TILE_M = 256.0, BILLOW_M = 215.0, WISP_M = 90.0, MARGIN_M = 95.0;
const float DECK_RELIEF_M = 330.0;
// Cloud is thinner within this distance, so that a plane inside it can still be flown.
const float THINNED_M = 140.0;
const vec3 UP = vec3(0.0, 1.0, 0.0);

// Places here are in the clouds' field. This is the distance to the smooth shapes, negative inside.
float shape_m(vec3 at) {
    float level = clamp(at.y, shapes_m.x, shapes_m.y);
    vec3 spot = vec3(at.xz / field_m, (level - shapes_m.x) / (shapes_m.y - shapes_m.x));
    float apart_m = mix(shapes_m.z, shapes_m.w, textureLod(cloud_shapes, spot, 0.0).r) + abs(at.y - level);
    if (deck_m == 0.0) return apart_m;
    float swell_m = (textureLod(cloud_deck, at.xz / deck_tile_m, 0.0).a - 0.68) * DECK_RELIEF_M;
    return min(apart_m, abs(at.y - deck_m - deck_depth_m / 2.0) - deck_depth_m / 2.0 - swell_m);
}

// The billows rise slowly through the shapes, so that the clouds boil.
float billows_m(vec3 at) {
    return (0.5 - textureLod(cloud_noise, (at - vec3(0.0, time_s * 1.5, 0.0)) / BILLOW_TILE_M, 0.0).r) * BILLOW_M;
}

// How far apart the rays are at this distance.
float spacing_m(float away_m) { return away_m * pixel_angle * coarseness; }

// Each size fades out where it would fall between the rays, and shimmer.
float wisps_m(vec3 at, float away_m) {
    vec3 spot = (at.zyx - vec3(0.0, time_s * 2.5, 0.0)) / WISP_TILE_M;
    float wisps = (0.5 - textureLod(cloud_noise, spot, 0.0).r) * ease(42.0, 8.0, spacing_m(away_m));
    float fine = ease(8.0, 2.5, spacing_m(away_m));
    if (fine > 0.0) wisps += (textureLod(cloud_noise, spot.yzx * 3.0, 0.0).r - 0.5) * fine * 0.4;
    return wisps * WISP_M;
}

// Bases are flat and soft, and tops billow.
float rise_at(vec3 at) { return saturate((at.y - lowest_cloud_m) / 330.0); }

// How far all the noise has sunk the surface.
float hollow_m(vec3 at, float away_m) { return billows_m(at) * (0.5 + 0.5 * rise_at(at)) + wisps_m(at, away_m); }

// The optical depth toward the sun, in ever longer steps. Only the first few see the billows.
float depth_to_sun(vec3 at) {
    float depth = 0.0, from_m = 0.0, step_m = 26.0;
    for (int i = 0; i < 5; i++) {
        vec3 there = at + cloud_sun * (from_m + step_m / 2.0);
        float apart_m = shape_m(there) + (i < 3 ? billows_m(there) * (0.5 + 0.5 * rise_at(there)) : 0.0);
        depth += saturate(-apart_m / (20.0 + step_m * 0.5)) * step_m;
        from_m += step_m;
        step_m *= 2.1;
    }
    return depth * SUN_EXTINCTION_PER_M;
}

// `phases` are for light that was scattered once, a few times, and many times (Wrenninge 2013).
vec3 light_at(vec3 at, float away_m, vec3 phases) {
    float sunk_m = hollow_m(at, away_m), apart_m = shape_m(at);
    float open = saturate(0.62 - sunk_m / 115.0);
    float overhead = ease(-170.0, 90.0, shape_m(at + UP * 130.0));
    // How squarely the smallest billows face the sun and the sky. From among them, none stands out.
    float probe_m = 7.0 + away_m * 0.005;
    vec2 slopes = (vec2(hollow_m(at + cloud_sun * probe_m, away_m), hollow_m(at + UP * probe_m, away_m)) - sunk_m) / probe_m;
    vec2 broad = (vec2(shape_m(at + cloud_sun * 50.0), shape_m(at + UP * 50.0)) - apart_m) / 50.0;
    vec2 facing = saturate(0.5 + (broad + slopes * ease(20.0, 160.0, away_m)) * 0.3);

    float direct = dot(exp(-depth_to_sun(at) * vec3(1.0, 0.3, 0.085)), phases);
    vec3 sky = to_linear(cloud_shade) * (0.62 + 0.5 * overhead) + groundlight * (0.2 - 0.2 * overhead);
    vec3 light = cloud_sunlight() * (direct * (0.4 + 0.6 * open) * (0.2 + 1.35 * facing.x))
        + sky * ((0.55 + 0.65 * open) * (0.7 + 0.6 * facing.y));
    if (overcast > 0.0) {
        // Under the deck all light has come through it, and most where it is thin.
        float thin = textureLod(cloud_deck, at.xz / deck_tile_m, 0.0).b;
        float share = mix(overhead * 0.3 + 0.1, thin, ease(deck_m - 250.0, deck_m - 50.0, at.y));
        vec3 shown = mix(cloud_shade, cloud_lit, saturate(share * 1.25 + (0.62 - open) * 0.5 + facing.y * 0.2 - 0.14));
        light = mix(light, to_linear(shown), overcast);
    }
    vec3 place = at - vec3(eye_in_field.x, eye.y, eye_in_field.y);
    return light + lightning_glow(place) * (0.25 + (1.0 - open) * 1.3);
}

struct Ray {
    vec3 from, way;
    float along_m, end_m, jitter;
    // The share of what lies beyond `along_m` that still shows.
    float clear;
    int steps;
};

Ray ray_toward(vec3 way, float scene_m, float jitter) {
    float low_m = shapes_m.x, high_m = shapes_m.y;
    if (deck_m > 0.0) {
        low_m = min(low_m, deck_m - DECK_RELIEF_M);
        high_m = max(high_m, deck_m + deck_depth_m + DECK_RELIEF_M);
    }
    vec2 crossings_m = (vec2(low_m, high_m) - eye.y) / (abs(way.y) < 1e-5 ? 1e-5 : way.y);
    float start_m = max(min(crossings_m.x, crossings_m.y), 0.0);
    float end_m = min(max(crossings_m.x, crossings_m.y), min(scene_m, FARTHEST_M));
    return Ray(vec3(eye_in_field.x, eye.y, eye_in_field.y), way, start_m, end_m, jitter, 1.0, 0);
}

bool goes_on(Ray ray) { return ray.steps < MOST_STEPS && ray.along_m < ray.end_m && ray.clear > NEARLY_HIDDEN; }

// Moves the ray through the next cloud, until that has hidden `most` or has ended. Gives how much it
// hid, and that times its mean distance.
vec2 next_slice(inout Ray ray, float most) {
    vec2 slice = vec2(0.0);
    while (goes_on(ray) && slice.x < most) {
        // Steps lengthen with distance, as less is left to see, and as a ray runs short of them.
        float step_m = (3.0 + ray.along_m * 0.003) * (3.0 - 2.0 * ray.clear + float(ray.steps * ray.steps) / 2000.0);
        step_m = min(step_m, ray.end_m - ray.along_m + 0.01);
        float away_m = ray.along_m + step_m * ray.jitter;
        vec3 at = ray.from + ray.way * away_m;
        float apart_m = shape_m(at), stride_m = apart_m - MARGIN_M * 0.6;
        if (apart_m < MARGIN_M) {
            apart_m += hollow_m(at, away_m);
            stride_m = apart_m * 0.5;
        }
        float density = saturate(-apart_m / (mix(45.0, 7.0, rise_at(at)) + step_m * 0.5 + spacing_m(away_m) * 1.2));
        density *= mix(0.12, 1.0, ease(0.0, THINNED_M, away_m));
        float taken = ray.clear * (1.0 - exp(-density * EXTINCTION_PER_M * step_m));
        slice += vec2(taken, taken * away_m);
        ray.clear -= taken;
        ray.along_m += max(stride_m, step_m);
        ray.steps++;
        // A slice that spanned a gap would be lit in the gap. Only a faint one may.
        if (most < 1.0 && slice.x > 0.0 && apart_m > (slice.x < FAINT_SLICE ? MARGIN_M / 2.0 : 0.0)) break;
    }
    return slice;
}

// Premultiplied light and opacity. `away_m` is how far off the first slice lies, and all on average.
vec4 march(Ray ray, out vec2 away_m) {
    float cosine = dot(ray.way, cloud_sun);
    vec3 phases = vec3(0.13 * phase(cosine, 0.78) + 0.4, 0.13 * phase(cosine, 0.35) + 0.22, 0.17);
    vec3 light = vec3(0.0);
    away_m = vec2(0.0);
    for (int i = 0; i < MOST_SLICES && goes_on(ray); i++) {
        vec2 slice = next_slice(ray, i < MOST_SLICES - 1 ? SLICE_OPACITY : 1.0);
        if (slice.x <= 0.0) break;
        float slice_m = slice.y / slice.x;
        light += light_at(ray.from + ray.way * slice_m, slice_m, phases) * slice.x;
        away_m += vec2(i == 0 ? slice_m : 0.0, slice.y);
    }
    float hidden = max(1.0 - ray.clear, 1e-5);
    away_m.y /= hidden;
    // What is left of a ray that was cut short is taken to be more of the same.
    float opacity = saturate((1.0 - ray.clear) / (1.0 - NEARLY_HIDDEN));
    return vec4(light * (opacity / hidden), opacity);
}

void main() {
    ivec2 ray = ivec2(gl_FragCoord.xy);
    vec3 through = through_pixel(gl_FragCoord.xy * coarseness), way = normalize(through);
    float ahead_m = scene_ahead_m(pixel_of(ray));
    // Any two rays by two hold all four offsets, so cloud_blend.glsl evens them out.
    float jitter = (float((ray.x + ray.y) % 2 * 2 + ray.y % 2) + 0.5) / 4.0;

    vec2 away_m;
    vec4 cloud = march(ray_toward(way, ahead_m * length(through), jitter), away_m);
    // Clouds stand in clearer air than the land does, and are seen beyond its edge.
    float hazy_m = away_m.y * mix(0.5, 0.7, overcast);
    vec4 air = aerial_perspective(way * (hazy_m / (1.0 + hazy_m / view_m * (1.0 - overcast))));
    float far = ease(0.0, FARTHEST_M * 0.95, away_m.y);
    pixel = vec4(mix(cloud.rgb * air.a + air.rgb * cloud.a, sky_radiance(way) * cloud.a, far), cloud.a);

    // Land that is lost in the haze shades it no more.
    float open = (1.0 - cloud.a * (1.0 - far)) * ease(view_m * 0.6, view_m, ahead_m);
    depths = vec4(vec3(away_m / length(through) / 1000.0, 1.0) * cloud.a, ahead_m < NEAR_THING_M ? -1.0 : open);
}
#endif
