// The interface: tinted quads from one atlas.
VARYING vec2 spot;
VARYING vec4 tint;

#ifdef VERTEX
// The centre and half size, in pixels from the top left.
layout(location = 0) in vec4 box;
layout(location = 1) in vec4 tile;
layout(location = 2) in vec4 colour;
// The angle, and the opacity of the right edge.
layout(location = 3) in vec2 extras;
uniform vec2 window_size;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1), offset = (corner * 2.0 - 1.0) * box.zw;
    vec2 at = box.xy + offset * cos(extras.x) + vec2(-offset.y, offset.x) * sin(extras.x);
    gl_Position = vec4((at / window_size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
    spot = mix(tile.xy, tile.zw, corner);
    tint = vec4(colour.rgb, 1.0) * (colour.a * mix(1.0, extras.y, corner.x));
}
#else
uniform sampler2D atlas;
out vec4 pixel;

void main() {
#ifdef PLAIN
    pixel = tint;
#else
    pixel = tint * textureLod(atlas, spot, 0.0);
#endif
}
#endif
