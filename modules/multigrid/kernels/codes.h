/* What the kernels and their C code share. */
#ifndef KWM_MULTIGRID_CODES_H
#define KWM_MULTIGRID_CODES_H

/* A stencil is an array for each of these, the first six being the faces in the order of kw_face.
 */
enum { SLOT_EXCESS = 6, SLOT_INVERSE, SLOT_COUNT };

/* What is found of a stencil, as places in an array. */
enum { FOUND_EXCESS, FOUND_VARIES_Y, FOUND_VARIES_Z, FOUND_COUNT };

/* The values before and after the cells of a vector whose neighbours are read. */
enum { MARGIN = 32 };

#endif
