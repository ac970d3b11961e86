/* What every public header needs. */
#ifndef KERNWISE_API_H
#define KERNWISE_API_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define KW_API extern "C" __attribute__((visibility("default")))
#else
#define KW_API extern __attribute__((visibility("default")))
#endif

/* The library's version, as "major.minor.patch". */
KW_API const char *kw_version(void);

#endif
