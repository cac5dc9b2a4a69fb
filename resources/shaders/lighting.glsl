// colour = emission + ambient + the sum over lights of attenuation * (ambient + diffuse +
// specular), with Blinn's half vector: the model of fixed-function OpenGL.
#include "frame.glsl"

struct Light {
    // With w = 0 it is a direction.
    vec4 position;
    vec3 ambient;
    // The halves are those of an area light's rectangle.
    vec3 diffuse; float half_width;
    vec3 specular; float half_height;
    vec3 attenuation; float exponent;
    vec3 spot_direction; float cone_cosine;
};

layout(std140) uniform Lights {
    vec3 ambient_light; float light_count;
    Light lights[8];
};

// DISTANT_LIGHTS is their number, where all are known to be only directions.
#ifdef DISTANT_LIGHTS
#define LIGHTS DISTANT_LIGHTS
#else
#define LIGHTS int(light_count)
#endif

#include "material.glsl"

#ifdef AREA_LIGHTS
#include "area_light.glsl"
#endif

// What reaches a surface, before its material has a say.
struct Terms { vec3 ambient, diffuse, specular; };

Terms terms_of(Light light, vec3 place, vec3 normal, vec3 to_eye) {
#ifdef DISTANT_LIGHTS
    vec3 to_light = unit(light.position.xyz);
    float strength = 1.0;
#else
    vec3 to_light = light.position.xyz - place * light.position.w;
    float d = length(to_light);
    to_light /= max(d, TINY);
    float strength = mix(1.0, 1.0 / max(dot(light.attenuation, vec3(1.0, d, d * d)), 1e-6), light.position.w);
    if (light.cone_cosine > -0.99) {
        float aim = dot(-to_light, light.spot_direction);
        strength *= aim < light.cone_cosine ? 0.0 : pow(max(aim, 1e-6), light.exponent);
    }
#endif
    vec3 to_highlight = to_light;
#ifdef AREA_LIGHTS
    if (light.half_width > 0.0) {
        vec3 flow = area_flow(light, place);
        strength *= length(flow) * d * d;
        to_light = unit(flow);
        to_highlight = toward_nearest_on_area(light, place, reflect(-to_eye, normal));
    }
#endif
    float facing = dot(normal, to_light);
    float highlight = pow(max(dot(normal, unit(to_highlight + to_eye)), 1e-6), material_specular.a);
    return Terms(
        light.ambient * strength,
        light.diffuse * (strength * max(facing, 0.0)),
        light.specular * (facing > 0.0 ? strength * highlight : 0.0)
    );
}

vec3 reflected(Terms terms, vec3 paint, float gloss) {
    return paint * (material_ambient * terms.ambient + material_diffuse.rgb * terms.diffuse)
        + material_specular.rgb * terms.specular * gloss;
}

vec3 lit(vec3 place, vec3 normal, vec3 to_eye, vec3 paint, float gloss) {
    Terms sum = Terms(ambient_light, vec3(0.0), vec3(0.0));
    for (int index = 0; index < LIGHTS; index++) {
        Light light = lights[index];
        if (index == 0) light.diffuse += more_sunlight;
        Terms terms = terms_of(light, place, normal, to_eye);
#ifndef DISTANT_LIGHTS
        sum.ambient += terms.ambient;
#endif
        sum.diffuse += terms.diffuse;
        sum.specular += terms.specular;
    }
    return material_emission + reflected(sum, paint, gloss);
}
