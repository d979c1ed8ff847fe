/* Runs a GLSL fragment shader in a surfaceless EGL context. */
#include "llvmpipe.h"

#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <GL/glcorearb.h>
#include <glib.h>

static const char vertex_source[] = "#version 130\n"
                                    "out vec2 coord;\n"
                                    "void main() {\n"
                                    "    coord = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.;\n"
                                    "    gl_Position = vec4(coord * 2. - 1., 0, 1);\n"
                                    "}\n";

static const char fragment_prelude[] =
    "#version 130\n"
    "uniform sampler2D frame; uniform vec2 size; uniform float time; uniform uint seed;\n"
    "in vec2 coord;\n"
    "vec3 scene(vec2 uv) { return texture(frame, uv).rgb; }\n"
    "float lattice(vec2 cell) {\n"
    "    uint x = seed + uint(int(cell.x)) * 0x9E3779B1u + uint(int(cell.y)) * 0x6C8E9CF5u;\n"
    "    return float(int((x ^ x >> 15) * x)) / 4294967296. + .5;\n"
    "}\n"
    "float noise(vec2 at) {\n"
    "    vec2 cell = floor(at), f = at - cell, t = f * f * (3. - 2. * f);\n"
    "    return mix(mix(lattice(cell), lattice(cell + vec2(1, 0)), t.x),\n"
    "               mix(lattice(cell + vec2(0, 1)), lattice(cell + vec2(1, 1)), t.x), t.y);\n"
    "}\n"
    "vec3 shade(vec2 uv);\n"
    "void main() { gl_FragColor = vec4(shade(coord), 1); }\n";

static GLuint create_texture(const ng_image *image) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image->width, image->height, 0, GL_BGRA,
                 GL_UNSIGNED_BYTE, image->pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

const char *llvmpipe_create_context(const ng_image *scene) {
    g_setenv("EGL_PLATFORM", "surfaceless", TRUE);
    g_setenv("LIBGL_ALWAYS_SOFTWARE", "1", TRUE);
    EGLDisplay display = eglGetDisplay(EGL_DEFAULT_DISPLAY);
    if (!eglInitialize(display, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API) ||
        !eglMakeCurrent(display, nullptr, nullptr,
                        eglCreateContext(display, nullptr, nullptr, nullptr)))
        g_error("no OpenGL context: is Mesa installed?");
    GLuint target = 0;
    glGenFramebuffers(1, &target);
    glBindFramebuffer(GL_FRAMEBUFFER, target);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                           create_texture(scene), 0);
    glViewport(0, 0, scene->width, scene->height);
    create_texture(scene);
    return (const char *)glGetString(GL_RENDERER);
}

static void attach_shader(GLuint program, GLenum kind, const char *first, const char *second) {
    GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 2, (const char *[]){first, second}, nullptr);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    char log[1024];
    glGetShaderInfoLog(shader, sizeof log, nullptr, log);
    if (!compiled)
        g_error("%s", log);
    glAttachShader(program, shader);
}

void llvmpipe_load_shader(const char *source, double time, uint64_t seed) {
    GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, vertex_source, "");
    attach_shader(program, GL_FRAGMENT_SHADER, fragment_prelude, source);
    glLinkProgram(program);
    glUseProgram(program);
    GLint viewport[4];
    glGetIntegerv(GL_VIEWPORT, viewport);
    glUniform2f(glGetUniformLocation(program, "size"), (float)viewport[2], (float)viewport[3]);
    glUniform1f(glGetUniformLocation(program, "time"), (float)time);
    glUniform1ui(glGetUniformLocation(program, "seed"), (GLuint)ng_random(seed, 0));
    if (glGetError())
        g_error("the shader did not link");
}

/* One triangle covers the frame. */
void llvmpipe_draw_frame(void) {
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glFinish();
}

void llvmpipe_read_pixels(const ng_image *output) {
    glReadPixels(0, 0, output->width, output->height, GL_BGRA, GL_UNSIGNED_BYTE, output->pixels);
}
