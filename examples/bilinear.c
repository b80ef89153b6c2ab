/* A float32 bilinear kernel that speaks protocol 1 (docs/protocol.md).
 *
 *     cc -std=c99 -O2 -o bilinear examples/bilinear.c
 *     conformance run -b exec:./bilinear
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char line[65536];

/* The text after " key=" in the request, or "" where the key is absent. */
static const char *field(const char *key) {
    const char *found = strstr(line, key);
    return found ? found + strlen(key) : "";
}

typedef struct { long lower, upper; float t; } Taps;

static Taps taps(long i, long n, float ratio) {
    float position = ((float)i + 0.5f) * ratio - 0.5f;
    if (position < 0) position = 0;
    if (position > (float)(n - 1)) position = (float)(n - 1);
    long lower = (long)position;
    return (Taps){lower, lower + 1 < n ? lower + 1 : lower, position - (float)lower};
}

static void resize(const float *x, long planes, const long in[2], const long out[2], const float ratio[2]) {
    for (long p = 0; p < planes; p++, x += in[0] * in[1])
        for (long i = 0; i < out[0]; i++) {
            Taps h = taps(i, in[0], ratio[0]);
            const float *above = x + h.lower * in[1], *below = x + h.upper * in[1];
            for (long j = 0; j < out[1]; j++) {
                Taps w = taps(j, in[1], ratio[1]);
                float top = above[w.lower] * (1 - w.t) + above[w.upper] * w.t;
                float bottom = below[w.lower] * (1 - w.t) + below[w.upper] * w.t;
                float y = top * (1 - h.t) + bottom * h.t;
                fwrite(&y, sizeof y, 1, stdout);
            }
        }
}

static void answer(const float *x) {
    static const char *needed[] = {" dtype=float32 ", " layout=NCHW ", " mode=linear ", " coordinates=half_pixel ",
                                   " antialias=0 "};
    long n, c, in[2], out[2], more;
    int supported = strncmp(line, "forward ", 8) == 0
        && sscanf(field(" shape="), "%ld,%ld,%ld,%ld,%ld", &n, &c, &in[0], &in[1], &more) == 4;
    for (size_t k = 0; k < sizeof needed / sizeof *needed; k++) supported = supported && strstr(line, needed[k]);
    if (!supported) {
        puts("unsupported only the forward of float32 NCHW half-pixel bilinear");
    } else if (sscanf(field(" size="), "%ld,%ld,%ld", &out[0], &out[1], &more) != 2
               || in[0] < 1 || in[1] < 1 || out[0] < 1 || out[1] < 1) {
        puts("error two positive extents are needed");
    } else {
        float ratio[2] = {(float)in[0] / (float)out[0], (float)in[1] / (float)out[1]};
        double scale[2];
        if (sscanf(field(" scale="), "%lf,%lf", &scale[0], &scale[1]) == 2)
            for (int axis = 0; axis < 2; axis++) ratio[axis] = (float)(1 / scale[axis]);
        printf("ok float32 %ld,%ld,%ld,%ld\n", n, c, out[0], out[1]);
        resize(x, n * c, in, out, ratio);
        puts("end");
    }
}

int main(void) {
    puts("conformance 1 version=1.0");
    fflush(stdout);
    while (fgets(line, sizeof line, stdin)) {
        /* Read the arrays even for a call that will be declined. */
        size_t bytes = strtoull(field(" x_bytes="), NULL, 10) + strtoull(field(" dy_bytes="), NULL, 10);
        float *arrays = malloc(bytes + 1);
        if (!arrays || fread(arrays, 1, bytes, stdin) != bytes) return 1;
        answer(arrays);
        fflush(stdout);
        free(arrays);
    }
    return 0;
}
