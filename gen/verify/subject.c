#include "gen/verify/subject.h"

bool subject_open(Subject *subject, Tables *tables, const Material *material, Fault *fault) {
    *subject = (Subject){.tables = tables, .material = material_stored(material)};
    subject->kinds = tables_kinds(tables, material) | 1U << TABLE_WDL;
    for (int kind = TABLE_KINDS; kind-- > 0;)
        if (subject->kinds >> kind & 1) {
            subject->files[kind] = tables_file(tables, material, kind, fault);
            if (!subject->files[kind])
                return false;
        }
    return true;
}

bool subject_refute(const Subject *subject, TableKind kind, Fault *fault, const Message *cause) {
    fault_record(fault, FAULT_DAMAGED, "%s is wrong: %s", subject->files[kind]->path, cause);
    fault_name_table(fault, &subject->material);
    return false;
}

Message *outcome_message(Reading outcome, TableKind kind, Message *message) {
    bool by_rule = is_by_rule(outcome.result);
    const char *result = outcome.result == DRAW  ? "a draw"
                         : outcome.result > DRAW ? (by_rule ? "a win by rule" : "a win")
                                                 : (by_rule ? "a loss by rule" : "a loss");
    if (kind == TABLE_WDL || outcome.result == DRAW)
        *message = *MESSAGE("%s", AS_WORD(result));
    else
        *message = *MESSAGE(outcome.distance == 1 ? "%s in %d ply" : "%s in %d plies",
                            AS_WORD(result), outcome.distance);
    return message;
}
