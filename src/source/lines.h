/* Places in a compiler's log, as "file:line" in the user's own files. */
#ifndef KWI_LINES_H
#define KWI_LINES_H

#include "base/text.h"

/* Some OpenCL compilers ignore #line and count the lines of the whole `text`, and NVRTC writes
 * "file(line)". Rewrites both forms. */
void kwi_lines_restore(const char *text, kwi_text *log);

#endif
