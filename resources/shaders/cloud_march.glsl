// Volumetric clouds (Schneider 2015) and shafts of light. Each ray skips to the clouds through a
// field of distances, which noise wears into billows. No frame depends on the one before it.
#include "cloud_depth.glsl"

#ifdef VERTEX
void main() {
    gl_Position = screen_corner();
}
#else
#include "atmosphere.glsl"
#include "cloud_sunshine.glsl"

uniform sampler3D cloud_shapes, cloud_noise;
uniform sampler2D cloud_deck;
// The heights of the distance field's bottom and top, and the distances that 0 and 1 stand for.
uniform vec4 shapes_m;

const int MOST_STEPS = 110, SHAFT_STEPS = 10;
const float FARTHEST_M = 30000.0, SHAFTS_M = 6000.0;
const float EXTINCTION_PER_M = 0.055, NEARLY_HIDDEN = 0.05;
// The noise's two sizes, how far each moves the surface, and the most that both can move it out.
const float BILLOW_TILE_M = 1024.0, WISP_TILE_M = 256.0, BILLOW_M = 215.0, WISP_M = 90.0, MARGIN_M = 95.0;
const float DECK_RELIEF_M = 330.0;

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

// Each size fades out at the distance where it would shimmer.
float wisps_m(vec3 at, float away_m) {
    vec3 spot = (at.zyx - vec3(0.0, time_s * 2.5, 0.0)) / WISP_TILE_M;
    float wisps = (0.5 - textureLod(cloud_noise, spot, 0.0).r) * ease(16000.0, 5000.0, away_m);
    if (away_m < 2500.0) wisps += (textureLod(cloud_noise, spot.yzx * 3.0, 0.0).r - 0.5) * ease(2500.0, 900.0, away_m) * 0.4;
    return wisps * WISP_M;
}

// Henyey and Greenstein's phase function, scaled so that even scattering is 1.
float phase(float cosine, float forward) {
    return (1.0 - forward * forward) * pow(1.0 + forward * (forward - 2.0 * cosine), -1.5);
}

// The optical depth toward the sun, in ever longer steps. Only the first few see the billows.
float depth_to_sun(vec3 at) {
    float depth = 0.0, from_m = 0.0, step_m = 30.0;
    for (int i = 0; i < 4; i++) {
        vec3 there = at + sun * (from_m + step_m / 2.0);
        float apart_m = shape_m(there) + (i < 2 ? billows_m(there) : 0.0);
        depth += saturate(-apart_m / (25.0 + step_m * 0.5)) * step_m;
        from_m += step_m;
        step_m *= 2.6;
    }
    return depth * EXTINCTION_PER_M;
}

// `phases` are for light that was scattered once, a few times, and many times (Wrenninge 2013).
// `hollow_m` is how far the noise has sunk the surface here.
vec3 light_at(vec3 at, float hollow_m, vec3 phases) {
    float open = saturate(0.62 - hollow_m / 115.0);
    float overhead = ease(-170.0, 90.0, shape_m(at + vec3(0.0, 130.0, 0.0)));
    vec3 light = vec3(0.0);
    if (overcast < 1.0) {
        float direct = dot(exp(-depth_to_sun(at) * vec3(1.0, 0.3, 0.085)), phases);
        vec3 ambient = mix(skylight * 0.62 + groundlight * 0.15, skylight * 1.05, overhead);
        light = cloud_sunlight() * (direct * (0.45 + 0.8 * open)) + ambient * (0.45 + 0.85 * open);
    }
    if (overcast > 0.0) {
        // Under the deck all light has come through it, and most where it is thin.
        float thin = textureLod(cloud_deck, at.xz / deck_tile_m, 0.0).b;
        float share = mix(overhead * 0.3 + 0.04, thin, ease(deck_m - 250.0, deck_m - 50.0, at.y));
        vec3 shown = mix(cloud_shade, cloud_lit, saturate(share * 1.25 + (0.62 - open) * 0.55 - 0.08));
        light = mix(light, to_linear(shown), overcast);
    }
    vec3 place = at - vec3(eye_in_field.x, eye.y, eye_in_field.y);
    return light + lightning_glow(place) * (0.25 + (1.0 - open) * 1.3);
}

// Premultiplied light and opacity. `mean_m` is how far off the cloud that is seen lies.
vec4 march(vec3 way, float scene_m, float jitter, out float mean_m) {
    float low_m = shapes_m.x, high_m = shapes_m.y;
    if (deck_m > 0.0) {
        low_m = min(low_m, deck_m - DECK_RELIEF_M);
        high_m = max(high_m, deck_m + deck_depth_m + DECK_RELIEF_M);
    }
    vec2 crossings_m = (vec2(low_m, high_m) - eye.y) / (abs(way.y) < 1e-5 ? 1e-5 : way.y);
    float along_m = max(min(crossings_m.x, crossings_m.y), 0.0);
    float end_m = min(max(crossings_m.x, crossings_m.y), min(scene_m, FARTHEST_M));
    float cosine = dot(way, sun);
    vec3 phases = vec3(0.1 * phase(cosine, 0.78) + 0.36, 0.16 * phase(cosine, 0.35) + 0.26, 0.22);
    vec3 from = vec3(eye_in_field.x, eye.y, eye_in_field.y), light = vec3(0.0);
    float clear = 1.0;
    mean_m = 0.0;
    for (int i = 0; i < MOST_STEPS && along_m < end_m && clear > NEARLY_HIDDEN; i++) {
        // Steps lengthen with distance, as less is left to see, and as a ray runs short of them.
        float step_m = (6.5 + along_m * 0.005) * (3.0 - 2.0 * clear + float(i * i) / 1500.0);
        step_m = min(step_m, end_m - along_m + 0.01);
        vec3 at = from + way * (along_m + step_m * jitter);
        float apart_m = shape_m(at);
        if (apart_m > MARGIN_M) {
            along_m += max(apart_m - MARGIN_M * 0.6, step_m);
            continue;
        }
        // Bases are flat and soft, and tops billow.
        float rise = saturate((at.y - lowest_cloud_m) / 330.0);
        float hollow_m = billows_m(at) * (0.5 + 0.5 * rise);
        if (apart_m + hollow_m < WISP_M / 2.0) hollow_m += wisps_m(at, along_m);
        apart_m += hollow_m;
        if (apart_m < 0.0) {
            float density = saturate(-apart_m / (mix(38.0, 9.0, rise) + step_m * 0.4));
            float taken = clear * (1.0 - exp(-density * EXTINCTION_PER_M * step_m));
            light += light_at(at, hollow_m, phases) * taken;
            mean_m += along_m * taken;
            clear -= taken;
        }
        along_m += max(apart_m * 0.55, step_m);
    }
    mean_m /= max(1.0 - clear, 1e-5);
    // What is left of a ray that was cut short is taken to be more of the same.
    float opacity = saturate((1.0 - clear) / (1.0 - NEARLY_HIDDEN));
    return vec4(light * (opacity / max(1.0 - clear, 1e-5)), opacity);
}

// The haze glows where the sun reaches it, and is dull in the shadows of clouds and mountains.
vec4 shafts(vec3 way, float reach_m, float jitter) {
    float lit = 0.0, shaded = 0.0, step_m = min(reach_m, SHAFTS_M) / float(SHAFT_STEPS);
    for (int i = 0; i < SHAFT_STEPS; i++) {
        vec3 at = eye + way * (step_m * (float(i) + jitter));
        float haze_share = step_m / SHAFTS_M * ease(highest_cloud_m + 600.0, lowest_cloud_m, at.y);
        float sunshine = cloud_sunshine(at) * land_sunshine(at);
        lit += haze_share * sunshine;
        shaded += haze_share * (1.0 - sunshine);
    }
    float sunward = min(phase(dot(way, sun), 0.55), 4.0) * (1.0 - overcast) * (0.7 + mist);
    float dulled = 1.0 - exp(-shaded * sunward * 0.6);
    return vec4(cloud_sunlight() * (lit * sunward * 0.02) + skylight * (dulled * 0.45), dulled);
}

void main() {
    ivec2 ray = ivec2(gl_FragCoord.xy);
    vec2 off_centre = (gl_FragCoord.xy * coarseness - screen_size / 2.0) * pixel_angle;
    vec3 through = view_forward() + view_right() * off_centre.x + view_up() * off_centre.y;
    vec3 way = normalize(through);
    float scene_m = scene_ahead_m(pixel_of(ray)) * length(through);
    // Any three rays by three hold all nine offsets, so cloud_blend.glsl evens them out.
    float jitter = (float((ray.x + ray.y) % 3 * 3 + (ray.x + 2 * ray.y) % 3) + 0.5) / 9.0;

    float mean_m;
    vec4 cloud = march(way, scene_m, jitter, mean_m);
    if (cloud.a > 0.0) {
        // Clouds stand in clearer air than the land does, and are seen beyond its edge.
        float hazy_m = mean_m * mix(0.6, 0.7, overcast);
        vec4 air = aerial_perspective(way * (hazy_m / (1.0 + hazy_m / view_m * (1.0 - overcast))));
        cloud.rgb = cloud.rgb * air.a + air.rgb * cloud.a;
        float far = ease(FARTHEST_M * 0.4, FARTHEST_M * 0.95, mean_m);
        cloud.rgb = mix(cloud.rgb, sky_radiance(way) * cloud.a, far);
    }
    vec4 shaft = overcast < 1.0 && cloud.a < 1.0 ? shafts(way, scene_m, jitter) : vec4(0.0);
    // They show against the sky and the land. The clouds have their own shade.
    pixel = cloud + shaft * (1.0 - cloud.a);
}
#endif
