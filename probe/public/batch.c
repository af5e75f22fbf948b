#include "probe/public/public.h"

#include <string.h>

static xqtb_status probe_fen(xqtb_tables *tables, const xqtb_batch *batch, const char *fen,
                             xqtb_value *value, xqtb_error *error) {
    xqtb_position position;
    xqtb_status status = xqtb_position_from_fen(&position, fen, error);
    if (status != XQTB_OK)
        return status;
    if (batch->skip_missing && !(xqtb_available(tables, &position) & XQTB_HAS_WDL))
        return XQTB_ERROR_MISSING; /* sooner than wording it */
    if (batch->dtm || batch->dtc || batch->dtc_by_rule)
        return xqtb_probe(tables, &position, value, error);
    return xqtb_probe_wdl(tables, &position, &value->result, error);
}

xqtb_status xqtb_probe_batch(xqtb_tables *tables, xqtb_batch *batch, xqtb_error *error) {
    if (!tables || !batch || !batch->fens || !batch->results)
        return REFUSE_NULL(error);
    const char *fen = batch->fens;
    for (batch->done = 0; batch->done < batch->count; batch->done++, fen += strlen(fen) + 1) {
        xqtb_value value = {.dtm = XQTB_NO_DISTANCE, .dtc = XQTB_NO_DISTANCE};
        xqtb_error cause;
        xqtb_status status = probe_fen(tables, batch, fen, &value, &cause);
        bool skipped = status == XQTB_ERROR_MISSING && batch->skip_missing;
        if (status != XQTB_OK && !skipped) {
            if (error)
                *error = cause;
            return status;
        }
        batch->results[batch->done] = (int8_t)(skipped ? XQTB_NO_RESULT : (int)value.result);
        if (batch->dtm)
            batch->dtm[batch->done] = value.dtm;
        if (batch->dtc)
            batch->dtc[batch->done] = value.dtc;
        if (batch->dtc_by_rule)
            batch->dtc_by_rule[batch->done] = value.dtc_by_rule;
    }
    return XQTB_OK;
}
