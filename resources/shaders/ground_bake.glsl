// Bakes the ground into a level of the cache. The scissor picks the tiles.
#include "frame.glsl"

VARYING vec2 at;

#ifdef VERTEX
// The level's corner on the map, and its width.
uniform vec3 square_m;

void main() {
    vec2 across = quad_corner() + 1.0;
    at = square_m.xy + across * square_m.z;
    gl_Position = vec4(across * 2.0 - 1.0, 0.0, 1.0);
}
#else
// These lag behind the frame's lights, so that a flash of lightning is not baked in.
uniform vec3 baked_sunlight, baked_skylight, baked_groundlight;
uniform float baked_overcast;
#define overcast baked_overcast
#define sunlight baked_sunlight
#define skylight baked_skylight
#define groundlight baked_groundlight
#include "ground.glsl"
#include "relief.glsl"

// What is paler than this shows less of the grain.
const float PALE_FROM = 0.25, PALE_TO = 0.8;
// The crags' size, how far they tilt the light, and how much they darken and lighten the rock.
const float BAKED_CRAGS_M = 280.0, CRAG_TILT = 1.25, CRAG_CONTRAST = 1.3, CRACK_DEPTH = 0.8;
// Still waves give the eye something to judge height and speed by.
const float BAKED_SWELL_M = 260.0, SWELL_CONTRAST = 0.3;

vec3 daylight_on(Site site, vec3 normal) {
    vec3 direct = sunlight * (max(dot(normal, sun), 0.0) * site.sunshine);
    return direct + mix(groundlight, skylight, 0.5 + 0.5 * normal.y) * (LEAST_SKYLIGHT + site.openness);
}

// The GPU tiers' largest scale of stone, from the two sides only. It costs nothing once it is baked.
Relief crags_at(Site site) {
    vec2 facing = site.normal.xz * site.normal.xz;
    vec3 weights = unit(vec3(facing.x * facing.x, 0.0, facing.y * facing.y)) * ease(CRAGGY_FROM, CRAGGY_TO, site.steep);
    vec4 east = tiled(stone, vec2(at.y, site.height_m), BAKED_CRAGS_M) * weights.x;
    vec4 south = tiled(stone, vec2(at.x, site.height_m), BAKED_CRAGS_M) * weights.z;
    return Relief(vec3(south.r, east.g + south.g, east.r), (east.b + south.b) * CRAG_CONTRAST, (east.a + south.a) * CRACK_DEPTH);
}

vec3 lit_land(Site site, Cover land) {
    Relief crags = crags_at(site);
    float bare = rock_share(site) * (1.0 - land.snow);
    vec3 normal = tilted(unit(mix(land.normal, site.normal, bare * 0.4)), crags.slope * (bare * CRAG_TILT));
    float shade = mix(1.0, rock_shade(crags) * rock_openness(crags) * skylit_side(normal, site.normal), bare);
    return with_lava(land.albedo * shade * daylight_on(site, normal), land.albedo, site);
}

// Alpha runs from snow at 0, through other land at a half, to open water at 1.
void main() {
    // Never so. But Mesa's software renderer compiles a shader twice if it can discard nothing.
    if (baked_overcast < -1.0) discard;
    Site site = site_at(at);
    Cover land = cover_of(site);
    float stream = stream_share(site, land.snow), wet = max(max(sea_share(site), lake_share(site)), stream);
    float depth_m = max(depth_at(site), stream * STREAM_DEPTH_M - 0.5);
    float foam = foam_share(site, depth_m) * (1.0 - stream);
    float swell = 1.0 + tiled(waves, at, BAKED_SWELL_M).r * SWELL_CONTRAST * (1.0 + site.broad.r);
    vec3 water = mix(water_colour(site, depth_m) * swell, FOAM, foam) * daylight_on_water(site);
    float pale = saturate((land.albedo.g - PALE_FROM) / (PALE_TO - PALE_FROM)) * (1.0 - wet);
    pixel = vec4(to_display(mix(lit_land(site, land), water, wet)), 0.5 + 0.5 * (wet * (1.0 - foam) - pale));
}
#endif
