vec3 shade(vec2 uv) {
    vec2 q = (uv - .5) * vec2(3.2, 1.8);
    for (float i = 1.; i <= 5.; i++)
        q += vec2(sin(i * q.y + time), cos(i * q.x - time)) * (.5 / i);
    float radius = length(q), angle = atan(q.y, q.x);
    float glow = exp(-radius) * (.6 + .4 * cos(3. * angle + 4. * log(radius + .1)));
    vec3 color = .5 + .5 * cos(radius * 3. + vec3(0, 2, 4));
    return pow(tanh(scene(uv) * .5 + 2. * glow * color), vec3(.8));
}
