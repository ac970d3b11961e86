/* Text that is written as to a file. */
#ifndef KWM_SUPPORT_TEXT_H
#define KWM_SUPPORT_TEXT_H

#include <stdio.h>

/* As open_memstream, but a write that gets no memory shows in ferror: glibc's drops it unseen.
 * *text starts as NULL, is current after fflush or fclose, and is the caller's to free. */
FILE *kwm_text_open(char **text);

#endif
