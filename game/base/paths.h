/* The directories of the shipped data and of the user's configuration. Free results with g_free. */
#pragma once

#include <glib.h>

/* A shipped path, such as "scripts/init.lua", in the source tree or the installation. */
char *paths_get_shipped(const char *relative);
/* A path under $XDG_CONFIG_HOME/nightglass. Nothing is created. */
char *paths_get_user_config(const char *relative);

/* Whether `path` is lexically under the shipped scripts/ or assets/. */
bool paths_is_shipped(const char *path);
/* Sorts an array of char * in byte order. */
void paths_sort(GPtrArray *paths);
