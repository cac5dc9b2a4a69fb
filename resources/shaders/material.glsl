// A mesh's `Material`. It is one array, so that one call sets it all.
uniform vec4 material_rows[5];
#define material_ambient material_rows[0].rgb
#define is_stone material_rows[0].a
// Alpha is the opacity, and the shininess.
#define material_diffuse material_rows[1]
#define material_specular material_rows[2]
#define material_emission material_rows[3].rgb
#define holds_snow material_rows[3].a
#define more_sunlight material_rows[4].rgb
