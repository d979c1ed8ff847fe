/* The name under which a level's record is stored. */
#pragma once

/* Takes a level as --level does. Returns the name of a shipped level, or else the file's absolute
 * path with symbolic links resolved. Free it with g_free. */
char *level_key_create(const char *level);
