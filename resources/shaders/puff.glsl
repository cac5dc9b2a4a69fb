// Which picture a cloud's puff has. `form` is its row in clouds.glsl.
const float SHEET_ROUNDNESS = 0.5;
// Three pictures are heaps, and the last is a sheet's flecks.
const float HEAP_PICTURES = 3.0;

bool is_sheet(vec4 form) { return form.x < SHEET_ROUNDNESS; }

vec2 middle_of_picture(vec4 form) {
    float picture = is_sheet(form) ? HEAP_PICTURES : floor(form.w * HEAP_PICTURES);
    return vec2(mod(picture, 2.0), floor(picture / 2.0)) * 0.5 + 0.25;
}
