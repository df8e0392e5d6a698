#version 330 core
// A pixel's coverage, from its signed distance to the shape.

in vec2 point;
in float light;
flat in vec4 box;
flat in vec4 edge;
flat in vec4 tint;
flat in float rim;

out vec4 fragment;

void main() {
    vec2 beyond = abs(point) - box.xy;
    float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - box.z;
    outside = box.w > 0.0 ? abs(outside + box.w) - box.w : outside;
    outside = max(outside, dot(vec2(point.x, abs(point.y)), edge.xy) - edge.z) * edge.w;
    float shade = light - rim * clamp(outside + 1.25, 0.0, 1.0);
    fragment = vec4(tint.rgb * shade, tint.a * clamp(0.5 - outside, 0.0, 1.0));
}
