/* Arrays, meshes, matrices and tables. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/list.h"
#include "fuzz.h"
#include "io/market.h"
#include "io/npy.h"
#include "tune/tables/table.h"

FUZZ(npy)
{
    KWI_SCOPED(kwi_tensor_free) kwi_tensor tensor = {0};
    KWI_TRY(kwi_npy_read(write_input("a.npy"), &tensor));
    require(kwi_tensor_count(&tensor) * kw_type_size(tensor.type) < size);
    return kwi_tensor_convert(&tensor, (kw_type)(size % (KW_U64 + 1)));
}

FUZZ(stl)
{
    KWI_FREED double *corners = NULL;
    size_t count = 0;
    KWI_TRY(kw_lbm_read_stl(write_input("a.stl"), &corners, &count));
    for (size_t i = 0; i < 9 * count; i++)
        require(isfinite(corners[i]));
    return KW_OK;
}

FUZZ(market)
{
    KWI_SCOPED(kwi_block_matrix_free) kwi_block_matrix matrix = {0};
    double vector[3];
    const char *path = write_input("a.mtx");
    if (!kwi_market_read_vector(path, KWI_COUNT(vector), vector))
        return KW_OK;
    KWI_TRY(kwi_market_read_matrix(path, 0, 8, &matrix));
    for (int64_t row = 0; row < matrix.rows; row++)
        for (int32_t at = matrix.row_starts[row], least = 0; at < matrix.row_starts[row + 1];
             at++) {
            require(matrix.columns[at] >= least && matrix.columns[at] < matrix.rows);
            least = matrix.columns[at] + 1;
        }
    return KW_OK;
}

static void require_round_trip(const kwi_table *table, const char *path,
                               kw_status (*write)(const kwi_table *, kwi_text *))
{
    KWI_TEXT(text);
    KWI_TABLE(again);
    require(!write(table, &text));
    require(!kwi_table_read(&again, &(kw_source){path, text.data}, NULL, NULL));
    for (int section = 0; section < KWI_SECTION_COUNT; section++)
        require(json_equal(table->sections[section], again.sections[section]));
}

/* In any of the three forms, by its first character. */
FUZZ(table)
{
    KWI_TABLE(table);
    KWI_TABLE(column);
    KWI_TEXT(header);
    KWI_TRY(kwi_table_read(&table, &(kw_source){"table", input, size}, NULL, NULL));
    require_round_trip(&table, "table.csv", kwi_table_write_csv);
    require_round_trip(&table, "table.json", kwi_table_write_json);
    const json_t *last =
        json_array_get(table.architectures, json_array_size(table.architectures) - 1);
    KWI_TRY(kwi_table_select(&table, json_string_value(last), &column));
    kwi_table_adapt(&column, size % 2, (int64_t)size % 3);
    return kwi_table_write_header(&column, &header);
}
