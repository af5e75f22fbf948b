#include "apps/web/request.h"

#include "apps/common/ending_name.h"
#include "apps/common/report.h"
#include "board/notation/position.h"
#include "board/notation/unicode.h"
#include "study/ending.h"

#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>

const char *request_value(const HttpRequest *request, const char *name) {
    for (int i = request->parameter_count; i-- > 0;)
        if (strcmp(request->parameters[i].name, name) == 0)
            return request->parameters[i].value;
    return NULL;
}

const char *request_needs(const HttpRequest *request, const char *name, Fault *fault) {
    const char *value = request_value(request, name);
    if (!value)
        fault_record(fault, FAULT_INPUT, "the parameter %s is missing", name);
    return value;
}

bool request_game(const HttpRequest *request, Game *game, Fault *fault) {
    const char *text = request_needs(request, "fen", fault);
    return text && position_read(text, request->site->call->ranks, game, fault);
}

bool request_count(const HttpRequest *request, const char *name, size_t *count, Fault *fault) {
    const char *text = request_value(request, name);
    if (!text)
        return true;
    if (!*text || text[strspn(text, "0123456789")])
        return FAIL(fault, FAULT_INPUT, "%s must be a whole number, not '%s'", name, QUOTED(text));
    *count = strtoul(text, NULL, 10);
    return true;
}

bool request_material(const HttpRequest *request, Material *material, Fault *fault) {
    const char *name = request_needs(request, "material", fault);
    return name && ending_read_material(name, material, fault);
}

/* Leaves `*is_second` as it is if the parameter was not given. */
static bool read_either(const HttpRequest *request, const char *name, const char *first,
                        const char *second, bool *is_second, Fault *fault) {
    const char *value = request_value(request, name);
    if (!value)
        return true;
    *is_second = text_matches(value, second);
    if (*is_second || text_matches(value, first))
        return true;
    return FAIL(fault, FAULT_INPUT, "%s must be %s or %s, not '%s'", name, first, second,
                QUOTED(value));
}

bool request_rules(const HttpRequest *request, Rules *rules, Fault *fault) {
    bool simple = request->site->call->rules == RULES_SIMPLE;
    if (!read_either(request, "rules", "asian", "simple", &simple, fault))
        return false;
    *rules = simple ? RULES_SIMPLE : RULES_ASIAN;
    return true;
}

bool request_metric(const HttpRequest *request, const char *name, TableKind *metric, Fault *fault) {
    bool by_capture = false;
    if (!read_either(request, name, "dtm", "dtc", &by_capture, fault))
        return false;
    *metric = by_capture ? TABLE_DTC : TABLE_DTM;
    return true;
}

HttpReply reply_text(unsigned status, const char *type, const char *text) {
    return (HttpReply){status, type, strdup(text), false};
}

json_t *worded_reason_json(const HttpRequest *request, const char *english, const char *chinese) {
    json_t *text = json_text(english);
    if (request->reasons && *english)
        json_object_set_new(request->reasons, json_string_value(text), json_text(chinese));
    return text;
}

json_t *reason_json(const HttpRequest *request, const Message *reason) {
    return worded_reason_json(request, message_in_english(reason, (char[ENGLISH_SIZE]){0}),
                              reason_in_chinese(reason, (char[REASON_SIZE]){0}));
}

json_t *ending_json(const HttpRequest *request, const Material *material) {
    return worded_reason_json(request, material_name(material, (char[MATERIAL_NAME_SIZE]){0}),
                              material_chinese_name(material, (char[CHINESE_NAME_SIZE]){0}));
}

HttpReply reply_json(const HttpRequest *request, unsigned status, json_t *object) {
    if (json_object_size(request->reasons) > 0)
        json_object_set(object, "reasons_in_chinese", request->reasons);
    HttpReply reply = {status, "application/json", json_dumps(object, 0), false};
    json_decref(object);
    return reply;
}

HttpReply reply_refusal(const HttpRequest *request, unsigned status, const char *reason) {
    return reply_json(
        request, status,
        json_pack("{so}", "error", reason_json(request, MESSAGE("%s", AS_WORD(reason)))));
}

static unsigned status_of(const Fault *fault) {
    switch (exit_code_of(fault)) {
    case EXIT_USAGE:
        return MHD_HTTP_BAD_REQUEST;
    case EXIT_MISSING:
        return MHD_HTTP_NOT_FOUND;
    default:
        return MHD_HTTP_INTERNAL_SERVER_ERROR;
    }
}

json_t *public_fault_json(const HttpRequest *request, const Fault *fault) {
    Fault told = *fault;
    if (fault->kind == FAULT_DAMAGED) /* perhaps it was still being copied into the folder */
        shelf_doubt(request->site->shelf);
    if (status_of(fault) == MHD_HTTP_INTERNAL_SERVER_ERROR) {
        report_fault(request->site->call, fault);
        if (fault->kind == FAULT_DAMAGED)
            fault_record(&told, fault->kind, "the table %s is damaged", fault->table);
        else
            fault_record(&told, fault->kind, "the server failed; its log has the cause");
    }
    json_t *object = json_pack("{so}", "error", reason_json(request, &told.message));
    if (fault->table[0])
        json_object_set_new(object, "table", json_text(fault->table));
    return object;
}

HttpReply reply_fault(const HttpRequest *request, const Fault *fault) {
    return reply_json(request, status_of(fault), public_fault_json(request, fault));
}
