#version 330 core
// One quad for each shape, just large enough to hold it.

uniform mat4 projection;
uniform float pixel;  // in world units

in vec4 place;    // x, y, half length, half width
in vec4 outline;  // angle, corner radius, ring thickness (below 0: blur), half the wedge's angle
in vec4 colour;

out vec2 point;
flat out vec4 box;    // the half size inside the corners, corner radius, half the ring's thickness
flat out vec4 edge;   // the normal of the wedge's side, its offset, sharpness
flat out vec4 tint;

void main() {
    float blur = max(-outline.z, 0.0), wedge = outline.w;
    bool narrow = wedge < 1.5708;
    vec2 high = place.zw * vec2(1.0, narrow ? sin(wedge) : 1.0);
    vec2 low = vec2(narrow ? 0.0 : -high.x, -high.y);
    float margin = pixel + blur / 2.0;
    point = mix(low - margin, high + margin, vec2(gl_VertexID & 1, gl_VertexID >> 1));

    float c = cos(outline.x), s = sin(outline.x);
    gl_Position = projection * vec4(place.xy + mat2(c, s, -s, c) * point, 0.0, 1.0);
    box = vec4(place.zw - outline.y, outline.y, outline.z > 0.0 ? outline.z / 2.0 : 0.0);
    edge = vec4(-sin(wedge), cos(wedge), wedge < 3.14 ? 0.0 : 1e4, 1.0 / (pixel + blur));
    tint = colour;
}
