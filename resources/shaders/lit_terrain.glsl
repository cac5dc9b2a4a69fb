// One patch of land on a GPU, coloured and lit anew for each pixel. It is DRY, OPEN water, or
// SHORE, which has both. In the water's MIRROR it is plainer, as waves blur it.
#include "daylight.glsl"
#include "ground_patchiness.glsl"
#include "patch.glsl"

centroid VARYING vec4 air;
VARYING vec3 place;

#ifdef VERTEX
// The kinds of patch are separate programs, whose shared edges must fall on the same pixels.
invariant gl_Position;

void main() {
    place = morphed(grid_corner(0), grid_corner(1), square.z / float(PATCH)) - eye;
    gl_Position = to_screen * vec4(place, 1.0);
    air = aerial_perspective(place);
    find_patchiness(eye + place, 2.0 * length(place) / (cell_m * REACH));
}
#else
#include "water.glsl"

const float TURF_TILT = 0.45, SNOW_TILT = 0.5, SAND_TILT = 0.45;
// Light spreads inside snow, which softens its shading, and bounces on into its shadows.
const float SNOW_BOUNCE = 0.035, SNOW_ROUGHNESS = 0.35;
// The filmic curve adds colour to grass, and would flatten snow as bright as the software tiers have it.
const float GRASS_GREYING = 0.14, SNOW_SHADE = 0.95;
// Under an overcast the eye still takes snow for white, and its hollows for blue.
const vec3 OVERCAST_SNOW = vec3(1.16, 1.24, 1.36);
const vec3 FLOWERS = vec3(0.75, 0.7, 0.4);
// Trees keep this share of the sky's light from the ground between them.
const float CANOPY_SHADE = 0.5;
const vec2 STREAM_MPS = vec2(1.5, 1.1);

float openness_at(Site site) { return (LEAST_SKYLIGHT + site.openness) * (1.0 - CANOPY_SHADE * site.forest); }

vec3 lit_land(Site site, float sunshine) {
    Cover land = cover_of(site);
    Relief crags = rock_relief(vec3(site.at.x, eye.y + place.y, site.at.y), site.normal);
    float stream = stream_share(site, land.snow);
    // One reading serves for drifts, which lie still, and for a stream's ripples, which run.
    vec4 ripples = tiled(waves, site.at + (stream > 0.0 ? time_s * STREAM_MPS : vec2(0.0)), DRIFTS_M);
    Relief tufts = turf_relief(site.at), drifts = drift_relief(ripples);
    float bare = rock_share(site) * (1.0 - land.snow), soil = 1.0 - bare - land.snow;
    float green = saturate((land.albedo.g / max(land.albedo.r, 1e-3) - 1.0) * 4.0);

    vec3 slope = crags.slope * (bare * ROCK_TILT + land.snow * site.steep) + drifts.slope * (land.snow * SNOW_TILT + max(soil, 0.0) * (1.0 - green) * SAND_TILT)
        + tufts.slope * (TURF_TILT * mix(0.3, 1.0, max(soil, 0.0) * green + land.snow * 0.3));
    vec3 normal = tilted(unit(mix(land.normal, site.normal, bare * 0.75)), slope);
    // Grass is yellower at its tips, and bluer in the shade between its tufts.
    vec3 mottle = 1.0 + tufts.brightness * mix(vec3(0.55), vec3(0.95, 0.7, 0.45), green) * soil;
    vec3 albedo = land.albedo * max(mottle, 0.2) * mix(1.0, rock_shade(crags), bare);
    albedo = mix(albedo, vec3(luminance(albedo)), green * GRASS_GREYING);
    albedo *= mix(vec3(1.0), SNOW_SHADE * mix(vec3(1.0), OVERCAST_SNOW, overcast) * (1.0 + drifts.height * vec3(0.3, 0.24, 0.14) + tufts.brightness * 0.12), land.snow);
    albedo = mix(albedo, FLOWERS, saturate(tufts.height) * soil * green);

    float cracks = mix(1.0, rock_openness(crags), bare);
    // No bump catches the sun on a face that is turned away from it.
    sunshine *= min(cracks + 0.25, 1.0) * ease(-0.2, 0.05, dot(site.normal, sun));
    vec3 light = daylight(place, normal, sunshine, openness_at(site) * cracks * skylit_side(normal, site.normal));
    light += sunlight * (land.snow * (SNOW_BOUNCE + glint(normal, unit(-place), SNOW_ROUGHNESS) * sunshine));
    return mix(with_lava(albedo * light, albedo, site), lit_stream(place, site, light, ripples), stream);
}

#ifdef MIRROR
void main() {
    Site site = site_at(eye.xz + place.xz);
    Cover land = cover_of(site);
    vec3 light = land.albedo * daylight(place, land.normal, site.sunshine, openness_at(site));
    pixel = vec4(through_air(with_lava(light, land.albedo, site), air), 1.0);
}
#else
void main() {
    Site site = site_at(eye.xz + place.xz);
    float sunshine = site.sunshine * unshadowed(place, site.normal);
#if defined(OPEN)
    vec3 light = lit_sea(place, site, sunshine, true);
#elif defined(DRY)
    vec3 light = lit_land(site, sunshine);
#else
    float wet = max(sea_share(site), lake_share(site));
    vec3 light = mix(lit_land(site, sunshine), lit_sea(place, site, sunshine, wet > 0.0), wet);
#endif
    pixel = vec4(through_air(light, air), 1.0);
}
#endif
#endif
