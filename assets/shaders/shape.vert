#version 330 core
// One quad for each shape, just large enough to hold it. game/art/raster.py draws the same shapes without a display.

uniform mat4 projection;
uniform float pixel;  // in world units

in vec4 place;    // x, y, half length, half width
in vec4 outline;  // angle, corner radius, ring thickness (below 0: blur), half the wedge's angle
in vec4 colour;
in float relief;

out vec2 point;
out float light;
flat out vec4 box;    // the half size inside the corners, corner radius, half the ring's thickness
flat out vec4 edge;   // the normal of the wedge's side, its offset, sharpness
flat out vec4 tint;
flat out float rim;   // how much the outline darkens

void main() {
    float blur = max(-outline.z, 0.0), wedge = outline.w;
    bool narrow = wedge < 1.5708;
    vec2 high = place.zw * vec2(1.0, narrow ? sin(wedge) : 1.0);
    vec2 low = vec2(narrow ? 0.0 : -high.x, -high.y);
    float margin = pixel + blur / 2.0;
    point = mix(low - margin, high + margin, vec2(gl_VertexID & 1, gl_VertexID >> 1));

    float c = cos(outline.x), s = sin(outline.x);
    mat2 rotation = mat2(c, s, -s, c);
    gl_Position = projection * vec4(place.xy + rotation * point, 0.0, 1.0);
    light = 1.0 + relief * dot(rotation * (point / (place.zw + 0.01)), vec2(-0.12, 0.17));
    box = vec4(place.zw - outline.y, outline.y, outline.z > 0.0 ? outline.z / 2.0 : 0.0);
    edge = vec4(-sin(wedge), cos(wedge), wedge < 3.14 ? 0.0 : 1e4, 1.0 / (pixel + blur));
    tint = colour;
    rim = 0.65 * relief;
}
