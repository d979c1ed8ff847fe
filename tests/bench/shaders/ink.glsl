vec3 shade(vec2 uv) {
    vec2 gradient = vec2(0);
    vec3 sum = vec3(0);
    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++) {
            vec3 c = scene(uv + vec2(float(x) / 1920., float(y) / 1080.) * 1.5);
            gradient += vec2(x, y) * dot(c, vec3(.3, .59, .11));
            sum += c;
        }
    return sum / 9. * (1. - smoothstep(.1, .9, length(gradient)));
}
