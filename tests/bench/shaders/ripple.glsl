vec3 shade(vec2 uv) {
    vec2 d = uv - .5;
    return scene(uv + d * sin(40. * length(d) - 5. * time) * .02);
}
