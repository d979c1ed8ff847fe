/* An lcms2 context whose results do not depend on libm. */
#pragma once

#include <lcms2.h>

/* Null if memory runs out. Free it with cmsDeleteContext. */
cmsContext icc_context_create(void);
