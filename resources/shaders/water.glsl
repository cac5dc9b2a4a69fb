// Water on the GPU tiers: waves, reflections, surf and wakes.
#include "daylight.glsl"
#include "ground.glsl"
#include "relief.glsl"

uniform sampler2D mirror;

const float SWELL_M = 190.0, CHOP_M = 47.0, RIPPLES_M = 11.0;
// Waves that are smaller than a pixel make the surface rough instead.
const float NEAR_ROUGHNESS = 0.045, FAR_ROUGHNESS = 0.17, ROUGH_AT_BLUR_M = 5.0;
// How far waves push the mirror's picture about the screen: across, and up.
const vec2 RIPPLE = vec2(0.1, 0.32);
// Surf rolls in from this far out, in lines this far apart.
const float SURF_M = 26.0, BREAKERS_APART_M = 11.0, BREAKERS_PER_S = 0.16;
const vec3 SURF = vec3(0.95);
// A wake starts this wide, and spreads by this much for each metre behind the plane.
const float WAKE_HALF_WIDTH_M = 3.0, WAKE_SPREAD = 0.1;
// A reflected ray looks for land this many times, each time farther out, but never past a whole ridge.
const int REFLECTION_STEPS = 13;
const float FIRST_STEP_M = 80.0, STEP_GROWTH = 1.7, LONGEST_STEP_M = 300.0;
// Ripples smear the skyline over this angle, and show the sky from this much higher up.
const float SKYLINE_BLUR = 0.06, SKY_LIFT = 0.04;

struct Surface {
    vec2 slope;
    float foam;
    // A lacy pattern in 0..1, which foam and the light on the bed take their shapes from.
    float lace;
};

// Foam lasts longest along the lace's threads.
float foam_from(float churn, float lace) { return ease(0.85, 1.5, churn * 1.15 + lace) * saturate(churn * 2.2); }

// Three scales of waves, which travel in different directions. Gusts roughen some patches more.
Surface open_water(Site site) {
    vec4 swell = tiled(waves, site.at + time_s * vec2(3.1, 0.9), SWELL_M);
    vec4 chop = tiled(waves, site.at.yx + swell.rg * 2.0 + time_s * vec2(1.3, -0.8), CHOP_M);
    vec4 ripples = tiled(waves, site.at + chop.gr * 0.7 + time_s * vec2(-0.5, 0.35), RIPPLES_M);
    float gusts = clamp(0.8 + site.broad.r * 1.1, 0.3, 1.4);
    vec2 slope = swell.rg * 0.085 + (chop.gr * 0.14 + ripples.rg * 0.15) * gusts;
    float lace = saturate(0.5 + chop.a * 0.35 + ripples.a * 0.45);
    // In a gale the crests break.
    float whitecaps = foam_from(gale * saturate(swell.a * 0.6 + chop.a * 0.4) * gusts, lace);
    return Surface(slope * (1.0 + gale * 1.3), whitecaps, lace);
}

Surface with_surf(Surface surface, Site site, float depth_m) {
    float from_shore_m = max(depth_m, 0.0) / (site.incline + 0.004);
    float phase = fract(from_shore_m / BREAKERS_APART_M + time_s * BREAKERS_PER_S + site.rough * 0.9);
    // A breaker has a steep front, and trails its foam behind.
    float breaker = mix(ease(0.0, 0.08, phase) * (1.0 - phase) * (1.0 - phase), 0.3, saturate(site.blur_m * 0.25));
    float churn = breaker * ease(SURF_M, 0.0, from_shore_m) * (0.95 + site.broad.g) + ease(3.5, 0.0, from_shore_m) * 0.55;
    surface.foam = max(surface.foam, foam_from(churn, surface.lace));
    return surface;
}

Surface with_wakes(Surface surface, vec3 place) {
    for (int index = 0; index < int(wake_count); index++) {
        vec4 source = wakes[2 * index], track = wakes[2 * index + 1];
        vec2 offset = place.xz - source.xz, across = vec2(-track.y, track.x);
        float behind_m = -dot(offset, track.xy), aside_m = dot(offset, across);
        float outward = abs(aside_m) / (WAKE_HALF_WIDTH_M + max(behind_m, 0.0) * WAKE_SPREAD);
        float strength = source.w * ease(-9.0, 0.0, behind_m) * ease(track.z, 0.0, behind_m);
        float churn = ease(0.7, 0.0, outward) * 0.8 + ease(0.35, 0.0, abs(outward - 1.0)) * 0.7;
        surface.foam = max(surface.foam, foam_from(churn * strength, surface.lace));
        surface.slope += across * (sign(aside_m) * sin(outward * 7.0) * ease(2.4, 0.8, outward) * strength * 0.22);
    }
    return surface;
}

// The land's colour in broad strokes, which is all that waves leave of it.
vec3 distant_land(vec3 at) {
    vec4 surveyed = textureLod(survey, on_map(at.xz, survey), 2.0);
    vec3 normal = surveyed_normal(surveyed);
    vec3 albedo = mix(mix(grass, dry_grass, 0.3), mix(rock, dark_rock, 0.4), ease(0.8, 0.62, normal.y));
    albedo = mix(albedo, leaves * 0.6, saturate(textureLod(cover, on_map(at.xz, cover), 2.0).r * 1.4));
    albedo = mix(albedo, vec3(0.9), max(ease(-40.0, 80.0, at.y - snow_line_m), snow_cover * 0.7) * ease(0.45, 0.7, normal.y));
    vec3 light = sunlight * (max(dot(normal, sun), 0.0) * land_sunshine(at)) + ambient_on(normal);
    vec3 air = to_linear(mix(haze, sky_colour(unit(vec3(at.x - eye.x, 1.0, at.z - eye.z))), NEAR_AIR_LIT));
    return mix(air, albedo * light, fog_factor(distance(at, eye)));
}

// Follows the reflected ray over the map of heights, to the land that it meets or to the sky.
vec3 traced_reflection(vec3 from, vec3 way, int steps) {
    float reach_m = FIRST_STEP_M, last_reach_m = 0.0, last_rise = -way.y, met_m = 0.0, covered = 0.0;
    for (int index = 0; index < steps; index++) {
        vec3 at = from + way * reach_m;
        // The angle by which the land here stands above the ray.
        float rise = (height_at(at.xz) - at.y) / reach_m;
        float share = max(ease(-SKYLINE_BLUR, SKYLINE_BLUR, rise) - covered, 0.0);
        met_m += share * mix(reach_m, last_reach_m, saturate(rise / max(rise - last_rise, 1e-4)));
        covered += share;
        last_rise = rise;
        last_reach_m = reach_m;
        reach_m = min(reach_m * STEP_GROWTH, reach_m + LONGEST_STEP_M);
    }
    vec3 met = from + way * (met_m / max(covered, 1e-3));
    return mix(sky_radiance(way + vec3(0.0, SKY_LIFT, 0.0)), distant_land(vec3(met.x, height_at(met.xz), met.z)), covered);
}

vec3 reflection(vec3 place, vec3 way, vec2 slope, int steps) {
    vec3 bounced = reflect(way, normalize(vec3(-slope.x * 0.45, 1.0, -slope.y * 0.45)));
    bounced.y = abs(bounced.y);
#ifdef ULTRA
    // The mirror lies at the sea's level.
    if (eye.y + place.y > water_m + 1.0) return traced_reflection(eye + place, bounced, steps);
    vec2 ripple = vec2(dot(slope, view_right().xz), dot(slope, way.xz)) * RIPPLE;
    return textureLod(mirror, gl_FragCoord.xy / screen_size + ripple, 0.0).rgb;
#else
    return traced_reflection(eye + place, bounced, steps);
#endif
}

// It is too narrow for waves, and runs white where it is steep.
vec3 lit_stream(vec3 place, Site site, vec3 light, vec4 ripples) {
    float foam = foam_from(site.incline * 0.75, 0.5 + ripples.a * 0.7);
    float mirrors = 0.6 * reflectance(abs(unit(place).y) + 0.1 + ripples.r * 0.25);
    vec3 water = mix(water_colour(site, STREAM_DEPTH_M) * 0.7 * light, skylight * 1.3, mirrors);
    return mix(water, SURF * light, foam);
}

// Unless it `shows`, no reflection is traced.
vec3 lit_sea(vec3 place, Site site, float sunshine, bool shows) {
    float depth_m = depth_at(site);
    Surface surface = with_wakes(with_surf(open_water(site), site, depth_m), place);
    float sheltered = lake_share(site);
    surface.slope *= 1.0 - sheltered * 0.6;
    surface.foam *= 1.0 - sheltered;
    vec3 way = unit(place), normal = normalize(vec3(-surface.slope.x, 1.0, -surface.slope.y));
    float caustics = 1.0 + (surface.lace - 0.45) * sunshine * ease(7.0, 0.5, depth_m) * 0.7;
    // Light spreads inside water, so a shadow on it is never as deep as one on land.
    vec3 light = daylight(place, normal, mix(0.3, 1.0, sunshine), 1.0);
    vec3 body = water_colour(site, depth_m) * 0.8 * caustics * light;

    float roughness = mix(NEAR_ROUGHNESS, FAR_ROUGHNESS, saturate(site.blur_m / ROUGH_AT_BLUR_M));
    // The sides of waves that face the eye hide those that face away, so no water is a full mirror.
    float mirrors = 0.02 + reflectance(max(dot(-way, normal), 0.0) * 0.85 + roughness * 0.35);
    vec3 colour = mix(body, reflection(place, way, surface.slope, shows ? REFLECTION_STEPS : 0), min(mirrors, 1.0));
    colour += sunlight * (glint(normal, -way, roughness) * sunshine * sunshine * 0.6 * (1.0 - overcast));
    return mix(colour, SURF * light, surface.foam);
}
