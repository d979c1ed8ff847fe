vec3 shade(vec2 uv) {
    vec2 q = uv * vec2(5, 3) + time * .1;
    float density = 0.;
    for (float i = 1.; i <= 5.; i++) {
        q = mat2(1.6, 1.2, -1.2, 1.6) * q;
        density += noise(q) / exp2(i);
    }
    return mix(scene(uv), vec3(.7, .75, .8), smoothstep(.3, .8, density));
}
