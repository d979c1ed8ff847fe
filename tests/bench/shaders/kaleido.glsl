vec3 shade(vec2 uv) {
    vec2 d = (uv - .5) * vec2(16. / 9., 1);
    float radius = length(d);
    float angle = abs(mod(atan(d.y, d.x) + time * .2, 1.047) - .5235);
    vec2 position = vec2(.1, .2) + vec2(cos(angle), sin(angle)) * radius * .8;
    vec3 c = mix(scene(position), scene(position.yx), .3);
    return c * smoothstep(1.1, .4, radius);
}
