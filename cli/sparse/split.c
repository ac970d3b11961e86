/* A system that each rank has whole on its host, with a part of the rows on its device. */
#include <kernwise/team.h>
#include <stdlib.h>
#include <string.h>

#include "base/list.h"
#include "sparse/system.h"

static int64_t first_row(const sparse_system *system, int rank)
{
    return sparse_first_row(system->a, rank, system->ranks);
}

static int own_rank(const sparse_system *system)
{
    return kw_context_rank(system->context) % system->ranks;
}

static bool is_own(const sparse_system *system, int64_t row)
{
    const int rank = own_rank(system);
    return system->numbers[row] >= first_row(system, rank) &&
           system->numbers[row] < first_row(system, rank + 1);
}

static kw_status copy_own_rows(const sparse_system *system, kwi_block_matrix *own)
{
    const kwi_block_matrix *a = system->a;
    const size_t area = (size_t)a->block * (size_t)a->block;
    size_t blocks = 1;
    for (int64_t row = 0; row < a->rows; row++)
        blocks += is_own(system, row) ? (size_t)(a->row_starts[row + 1] - a->row_starts[row]) : 0;
    *own =
        (kwi_block_matrix){0, a->block, calloc((size_t)a->rows + 1, sizeof(int32_t)),
                           calloc(blocks, sizeof(int32_t)), calloc(blocks * area, sizeof(double))};
    if (!own->row_starts || !own->columns || !own->values)
        return kwi_out_of_memory();
    for (int32_t row = 0, count = 0; row < a->rows; row++) {
        if (!is_own(system, row))
            continue;
        for (int32_t at = a->row_starts[row]; at < a->row_starts[row + 1]; at++, count++) {
            own->columns[count] = system->numbers[a->columns[at]];
            memcpy(own->values + (size_t)count * area, a->values + (size_t)at * area,
                   area * sizeof(double));
        }
        own->row_starts[++own->rows] = count;
    }
    return KW_OK;
}

static kw_status create_matrix(sparse_system *system, kw_type type)
{
    KWI_SCOPED(kwi_block_matrix_free) kwi_block_matrix copy = {0};
    const bool is_split = system->ranks > 1;
    KWI_TRY(is_split ? copy_own_rows(system, &copy) : KW_OK);
    const kwi_block_matrix *own = is_split ? &copy : system->a;
    const kw_matrix_params params = {type,         own->block,
                                     own->rows,    own->row_starts,
                                     own->columns, .total_rows = is_split ? system->a->rows : 0};
    KWI_TRY(kw_matrix_create(system->context, &params, &system->matrix));
    return sparse_set_values(system->matrix, own->values);
}

static kw_status write_own(const sparse_system *system, kw_field *vector, const double *whole)
{
    const int64_t block = system->a->block;
    KWI_FREED double *own = calloc((size_t)kw_field_describe(vector)->cells, sizeof *own);
    if (!own)
        return kwi_out_of_memory();
    for (int64_t row = 0, count = 0; row < system->a->rows; row++)
        if (is_own(system, row))
            memcpy(own + block * count++, whole + block * row, (size_t)block * sizeof *own);
    return sparse_write(vector, own);
}

kw_status sparse_system_create(kw_context *context, const kwi_block_matrix *a, const double *b,
                               kw_type type, sparse_system *system)
{
    const int ranks = kw_context_rank_count(context);
    *system = (sparse_system){context, a, .ranks = a->rows < ranks ? 1 : ranks,
                              .numbers = calloc((size_t)a->rows, sizeof(int32_t))};
    KWI_TRY(system->numbers ? sparse_partition(a, system->ranks, system->numbers)
                            : kwi_out_of_memory());
    KWI_TRY(create_matrix(system, type));
    KWI_TRY(kw_matrix_create_vector(system->matrix, &system->b));
    KWI_TRY(kw_matrix_create_vector(system->matrix, &system->x));
    return write_own(system, system->b, b);
}

void sparse_system_free(sparse_system *system)
{
    free(system->numbers);
}

kw_status sparse_system_start(const sparse_system *system, const double *x)
{
    return write_own(system, system->x, x);
}

/* Each rank sends its part of x to all others. That leaves it in the order of `numbers`. */
static kw_status share_solution(const sparse_system *system, double *x)
{
    const int own = own_rank(system);
    const int64_t block = system->a->block;
    size_t count = 0;
    KWI_FREED kw_team_message *messages = calloc(2 * (size_t)system->ranks, sizeof *messages);
    KWI_TRY(messages ? sparse_read(system->x, x + block * first_row(system, own))
                     : kwi_out_of_memory());
    KWI_TRY(kw_context_agree(system->context, KW_OK));
    for (int peer = 0; peer < system->ranks; peer++)
        for (int sends = 0; sends < 2 && peer != own; sends++) {
            const int64_t first = block * first_row(system, sends ? own : peer),
                          end = block * first_row(system, (sends ? own : peer) + 1);
            messages[count++] =
                (kw_team_message){peer, sends, x + first, (size_t)(end - first) * sizeof *x};
        }
    return kw_context_exchange(system->context, messages, count);
}

kw_status sparse_system_check(const sparse_system *system, const double *b, double *x,
                              double *residual)
{
    const int64_t block = system->a->block;
    KWI_FREED double *spare = calloc(sparse_unknowns(system->a), sizeof *spare);
    KWI_TRY(spare ? share_solution(system, spare) : kwi_out_of_memory());
    for (int64_t row = 0; row < system->a->rows; row++)
        memcpy(x + block * row, spare + block * system->numbers[row], (size_t)block * sizeof *x);
    serial_multiply(system->a, x, spare);
    *residual = serial_distance(spare, b, sparse_unknowns(system->a));
    return KW_OK;
}
