vec3 shade(vec2 uv) {
    vec3 c = scene(uv);
    float luma = dot(c, vec3(.3, .59, .11));
    c = mix(vec3(luma), c, 1.2);
    c = c * mix(vec3(.9, 1, 1.1), vec3(1.1, 1, .9), smoothstep(.2, .8, luma));
    c = c * (2.5 * c + .05) / (c * (2.4 * c + .6) + .15);
    return c * (1. - .5 * smoothstep(.3, .8, length(uv - .5)));
}
