#version 330 core
// One quad over the whole field.

uniform mat4 projection;
uniform vec2 size;

out vec2 place;

void main() {
    place = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = projection * vec4(place * size, 0.0, 1.0);
}
