/* -DHBS_BACKEND_FILE='"my_backend.h"' names a header that announces hooks of your own. A quoted
 * name is first sought beside this file, which therefore has no neighbour called backend.h. */
#ifndef HBS_OWN_BACKEND_H
#define HBS_OWN_BACKEND_H

#ifdef HBS_BACKEND_FILE
#include HBS_BACKEND_FILE
#endif

#endif
