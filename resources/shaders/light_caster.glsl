// A mesh as one face of a light's shadow cube sees it.
#ifdef VERTEX
layout(location = 0) in vec3 point;
uniform mat4 to_clip;

void main() { gl_Position = to_clip * vec4(point, 1.0); }
#else
void main() {
#ifdef CHEQUERED
    if (((int(gl_FragCoord.x) + int(gl_FragCoord.y)) & 1) == 0) discard;
#endif
}
#endif
