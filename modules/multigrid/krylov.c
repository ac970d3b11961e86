/* CG and BiCGStab on fields. An iteration's cycles take so long that the host can afford to wait
 * for each sum, and so it keeps the scalars. */
#include "multigrid/krylov.h"

#include <math.h>

/* A run is slow once it has gained less than this a cycle, over at least so many. It would then
 * need over a hundred, for which algebraic coarsening can be set up. */
static const double slow_rate = 0.85;
enum { PATIENCE = 16 };

typedef struct krylov {
    kwm_iteration *run;
    const kwm_operator *a;
    double square, first, least; /* |r|^2: now, at the start, and the least so far */
    double moved;                /* the sum of x's changes */
    int cycles;
    bool is_singular;
} krylov;

/* What a singular operator cannot give is known only if it is symmetric: the constants. For any
 * other the method works on images less their means. That always has a solution, and leaves a
 * constant residual, which is 0 if the real problem has one too. */
static kw_status remove_mean(const krylov *self, kw_field *image)
{
    kw_kernel *shift = self->run->hierarchy->shift;
    double total = 0;
    KWI_TRY(KWM_RUN(shift, {"w", image}, {"by", .number = 0}));
    KWI_TRY(kw_kernel_get(shift, "total", &total));
    return isfinite(total) ? KWM_RUN(shift, {"by", .number = -total / self->a->cells}) : KW_OK;
}

/* z = M^-1 b + beta z, and image = A z. For CG, beta makes z conjugate to the last z, whose image
 * is v, with z . v = `last`. That also holds for a cycle that rounds to f32. */
static kw_status find_direction(krylov *self, double last, kw_field *image)
{
    const kwm_hierarchy *hierarchy = self->run->hierarchy;
    const kwm_operator *a = self->a;
    double overlap = 0;
    KWI_TRY(kwm_hierarchy_cycle(hierarchy));
    self->cycles++;
    if (last != 0) {
        KWI_TRY(KWM_RUN(hierarchy->overlap, {"flat", hierarchy->x}, {"v", a->v}));
        KWI_TRY(kw_kernel_get(hierarchy->overlap, "along", &overlap));
    }
    KWI_TRY(KWM_RUN(hierarchy->direct, {"z", a->z}, {"flat", hierarchy->x},
                    {"scale", .number = a->scale},
                    {"beta", .number = last != 0 ? -a->scale * overlap / last : 0}));
    KWI_TRY(kwm_operator_apply(a, a->z, image));
    return self->is_singular && !a->is_symmetric ? remove_mean(self, image) : KW_OK;
}

/* Gives w . first and w . second. */
static kw_status project(const krylov *self, kw_field *w, kw_field *first, kw_field *second,
                         double along[2])
{
    kw_kernel *kernel = self->run->hierarchy->project;
    KWI_TRY(KWM_RUN(kernel, {"w", w}, {"a", first}, {"b", second}));
    KWI_TRY(kw_kernel_get(kernel, "along_a", &along[0]));
    return kw_kernel_get(kernel, "along_b", &along[1]);
}

static kw_status move(krylov *self, kw_field *image, double length, double lift, double shift)
{
    const kwm_iteration *run = self->run;
    kw_kernel *kernel = run->hierarchy->advance;
    double moved = 0;
    KWI_TRY(KWM_RUN(kernel, {"x", run->x}, {"r", self->a->r}, {"flat", run->hierarchy->b},
                    {"z", self->a->z}, {"v", image}, {"length", .number = length},
                    {"unscale", .number = 1 / run->scale}, {"lift", .number = lift},
                    {"shift", .number = shift}));
    KWI_TRY(kw_kernel_get(kernel, "moved", &moved));
    self->moved += moved;
    return kw_kernel_get(kernel, "square", &self->square);
}

/* x += length z, and r -= length image. */
static kw_status advance(krylov *self, kw_field *image, double length)
{
    kwm_iteration *run = self->run;
    if ((run->has_broken_down = !isfinite(length) || length == 0))
        return KW_OK;
    KWI_TRY(move(self, image, length, 0, 0));
    self->least = fmin(self->least, self->square);
    run->is_slow = run->may_yield && self->cycles >= PATIENCE &&
                   self->least > self->first * pow(slow_rate, 2 * self->cycles);
    return KW_OK;
}

static bool goes_on(const krylov *self)
{
    return self->square >= self->run->goal && !self->run->has_broken_down && !self->run->is_slow;
}

static kw_status run_cg(krylov *self)
{
    const kwm_operator *a = self->a;
    double along[2] = {0};
    for (; goes_on(self) && self->run->count < self->run->most; self->run->count++) {
        KWI_TRY(find_direction(self, along[0], a->v));     /* z = M^-1 r + beta z, v = A z */
        KWI_TRY(project(self, a->z, a->v, a->r, along));   /* z . v and z . r */
        KWI_TRY(advance(self, a->v, along[1] / along[0])); /* x += alpha z, r -= alpha v */
    }
    return KW_OK;
}

static kw_status run_bicgstab(krylov *self)
{
    kwm_operator *a = self->run->a;
    const kwm_hierarchy *hierarchy = self->run->hierarchy;
    double along[2], rho = self->square;
    KWI_TRY(a->shadow ? KW_OK : kwm_operator_field(a, "the solver's first residual", &a->shadow));
    KWI_TRY(a->p ? KW_OK : kwm_operator_field(a, "the solver's search", &a->p));
    KWI_TRY(a->t ? KW_OK : kwm_operator_field(a, "the operator's second result", &a->t));
    KWI_TRY(kw_field_copy(a->shadow, 0, a->r, 0));
    KWI_TRY(kw_field_copy(a->p, 0, a->r, 0));
    while (goes_on(self) && self->run->count < self->run->most) {
        self->run->count++;
        KWI_TRY(find_direction(self, 0, a->v)); /* z = M^-1 p, v = A z */
        KWI_TRY(project(self, a->v, a->shadow, a->v, along));
        const double alpha = rho / along[0];
        KWI_TRY(advance(self, a->v, alpha));
        if (!goes_on(self))
            break;
        KWI_TRY(find_direction(self, 0, a->t)); /* z = M^-1 r, t = A z */
        KWI_TRY(project(self, a->t, a->r, a->t, along));
        const double omega = along[0] / along[1];
        KWI_TRY(advance(self, a->t, omega));
        KWI_TRY(project(self, a->r, a->shadow, a->r, along));
        const double beta = along[0] / rho * alpha / omega;
        rho = along[0];
        self->run->has_broken_down |= !isfinite(beta * omega);
        if (!goes_on(self))
            break;
        KWI_TRY(
            kw_field_combine(a->p, (kw_term[]){{1, a->r}, {beta, a->p}, {-beta * omega, a->v}}, 3));
        KWI_TRY(KWM_RUN(hierarchy->flatten, {"flat", hierarchy->b}, {"v", a->p},
                        {"scale", .number = 1}));
    }
    return KW_OK;
}

kw_status kwm_iterate(kwm_iteration *run, bool is_singular)
{
    krylov self = {run, run->a, .is_singular = is_singular};
    KWI_TRY(move(&self, run->a->v, 0, 0, run->mean));
    self.first = self.least = self.square;
    KWI_TRY(run->a->is_symmetric ? run_cg(&self) : run_bicgstab(&self));
    if (!is_singular || !isfinite(self.moved) || run->has_broken_down)
        return KW_OK;
    return move(&self, run->a->v, 0, -self.moved / run->a->cells, 0);
}
