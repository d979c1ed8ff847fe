vec3 shade(vec2 uv) {
    vec3 sum = vec3(0);
    for (int i = 0; i < 12; i++) {
        float angle = (float(i) - 5.5) * .01;
        mat2 rotation = mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
        sum += scene(.5 + rotation * (uv - .5));
    }
    return sum / 12.;
}
