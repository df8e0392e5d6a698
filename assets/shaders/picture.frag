#version 330 core
// Keep this a bare texture lookup: software GL has a much faster path for exactly that.

uniform sampler2D picture;

in vec2 place;

out vec4 fragment;

void main() {
    fragment = texture(picture, place);
}
