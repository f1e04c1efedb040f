// A complete plugin in C, which draws a compass strip at the top of the frame. The plugin needs only the header:
//
//     cc -shared -fPIC -O2 -I ../../engine-api/include compass.c -o libcompass.so

#include <stdlib.h>

#include "pilaster.h"

#define MARKS 24
#define TURN 6.2831853f

typedef struct {
  uint8_t ink;
  uint8_t shadow;
} Compass;

static void *create(PilasterHost *host) {
  Compass *compass = malloc(sizeof *compass);
  if (!compass) {
    host->fail(host, (PilasterText)PILASTER_TEXT("out of memory"));
    return NULL;
  }
  uint32_t rgb = host->setting_colour(host, (PilasterText)PILASTER_TEXT("colour"), 0xf0e6c8);
  compass->ink = host->nearest_colour(host, rgb);
  compass->shadow = host->nearest_colour(host, 0x000000);
  return compass;
}

static void destroy(void *instance, PilasterHost *host) {
  (void)host;
  free(instance);
}

// Draws the strip in one colour. `middle`, `top` and `dot` are in pixels. `dot` is the size of one dot of the font.
static void draw_strip(PilasterHost *host, float angle, int32_t middle, int32_t top, int32_t dot, uint8_t colour) {
  for (int mark = 0; mark < MARKS; mark++) {
    // The mark's angle to the right of straight ahead, in whole turns, from -0.5 to 0.5.
    float turns = angle / TURN - (float)mark / MARKS;
    turns += turns < -0.5f ? 1.0f : turns > 0.5f ? -1.0f : 0.0f;
    int32_t x = middle + (int32_t)(turns * 360.0f * (float)dot);
    if (turns < -0.18f || turns > 0.18f) {
      continue;
    } else if (mark % (MARKS / 4) == 0) {
      PilasterText letter = {&"ENWS"[mark / (MARKS / 4)], 1};
      host->draw_text(host, x - 2 * dot, top, letter, (uint32_t)dot, colour);
    } else {
      host->fill_rect(host, x, top + 2 * dot, (uint32_t)dot, (uint32_t)(3 * dot), colour);
    }
  }
  host->fill_rect(host, middle - dot, top + 9 * dot, (uint32_t)(3 * dot), (uint32_t)dot, colour);
}

static void draw(void *instance, PilasterHost *host, const PilasterView *view, const PilasterCanvas *canvas) {
  const Compass *compass = instance;
  int32_t dot = canvas->height < 480 ? 1 : (int32_t)canvas->height / 240;
  int32_t middle = (int32_t)canvas->width / 2;
  draw_strip(host, view->angle, middle + dot, 15 * dot, dot, compass->shadow);
  draw_strip(host, view->angle, middle, 14 * dot, dot, compass->ink);
}

PILASTER_EXPORT const PilasterPlugin *pilaster_plugin(uint32_t host_abi_version) {
  static const PilasterPlugin plugin = {
      .size = sizeof plugin,
      .abi_version = PILASTER_ABI_VERSION,
      .name = PILASTER_TEXT("compass"),
      .description = PILASTER_TEXT("A compass strip, written in C"),
      .layer = PILASTER_OVER_HUD,
      .least_host_size = sizeof(PilasterHost),
      .create = create,
      .destroy = destroy,
      .draw = draw,
  };
  (void)host_abi_version;
  return &plugin;
}
