#version 330 core
// One quad that shows a part of a picture.

uniform mat4 projection;
uniform vec4 bounds;  // left, bottom, right, top
uniform vec4 part;    // the same in the picture, from 0 to 1

out vec2 place;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    place = mix(part.xy, part.zw, corner);
    gl_Position = projection * vec4(mix(bounds.xy, bounds.zw, corner), 0.0, 1.0);
}
