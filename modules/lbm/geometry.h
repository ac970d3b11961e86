/* The obstacles of a case as the lattice sees them: solid cells, and links that a surface cuts.
 * This needs no device.
 *
 *     geometry.c       all obstacles together
 *     shapes.c         boxes, spheres, cylinders and masks
 *     mesh.c           the cells inside a surface of triangles
 *     mesh_links.c     the links that it cuts
 *     mesh_holes.c     closing its holes
 *     domain.h         what those share */
#ifndef KWM_LBM_GEOMETRY_H
#define KWM_LBM_GEOMETRY_H

#include "lbm/domain.h"

/* Takes a case that has been checked. Free the domain after a failure too. */
kw_status kwm_domain_build(kwm_domain *domain, const kw_lbm_params *params,
                           const kwm_lattice *lattice);
void kwm_domain_free(kwm_domain *domain);

/* ---- The parts ---- */

/* These two leave `is_inverted` to the caller. */
void kwm_paint_shape(kwm_canvas *canvas, const kw_lbm_obstacle *obstacle);
kw_status kwm_paint_mesh(kwm_canvas *canvas, const double *triangles, size_t count);

/* Each adds the cuts of one obstacle, once all solid cells are known. */
kw_status kwm_cut_by_shape(kwm_domain *domain, size_t index, const kw_lbm_obstacle *obstacle);
kw_status kwm_cut_by_mesh(kwm_domain *domain, size_t index);

/* The least and the greatest coordinates of a shape, which may be infinite. */
void kwm_shape_bounds(const kwm_domain *domain, const kw_lbm_obstacle *obstacle, kwm_body *body);

/* Gives the body its own copy of the triangles, with a lid on each small hole. */
kw_status kwm_close_mesh(kwm_body *body, const double *triangles, size_t count);

#endif
