/* A request and its reply, apart from how they travel. docs/web.md has the routes. */
#ifndef APPS_WEB_REQUEST_H
#define APPS_WEB_REQUEST_H

#include "apps/common/answer.h"
#include "apps/web/builder.h"

enum { MAX_PARAMETERS = 32 };

typedef struct {
    const Invocation *call;
    Shelf *shelf;
    Builder *builder; /* NULL without --generate */
} Site;

typedef struct {
    const char *name, *value;
} Parameter;

typedef struct {
    const Site *site;
    const char *path;
    Parameter parameters[MAX_PARAMETERS];
    int parameter_count;
    bool posted;
    const char *body;
    size_t body_size;
    Tables *tables;
    uint64_t edition; /* of `tables` */
    json_t *reasons;  /* the Chinese of each reason given so far; NULL unless it was asked for */
} HttpRequest;

typedef struct {
    unsigned status;
    const char *type;
    char *body;    /* for the receiver to free; NULL if memory was short */
    bool with_nul; /* the NUL that ends it is sent too */
} HttpReply;

/* The last value given to a parameter, or NULL. */
const char *request_value(const HttpRequest *request, const char *name);

/* The same for one that must be there: if it is not, that is a FAULT_INPUT. */
const char *request_needs(const HttpRequest *request, const char *name, Fault *fault);

/* Reads `fen`. The caller frees the game after success only. */
bool request_game(const HttpRequest *request, Game *game, Fault *fault);

/* Reads a whole number, and leaves `*count` as it is if the parameter was not given. */
bool request_count(const HttpRequest *request, const char *name, size_t *count, Fault *fault);

/* Reads `material`, in letters or in Chinese. */
bool request_material(const HttpRequest *request, Material *material, Fault *fault);

/* Reads `rules`, which are the server's unless given. */
bool request_rules(const HttpRequest *request, Rules *rules, Fault *fault);

/* Reads the parameter of this name as a metric, which is DTM unless given. */
bool request_metric(const HttpRequest *request, const char *name, TableKind *metric, Fault *fault);

HttpReply reply_text(unsigned status, const char *type, const char *text);

/* The English of a reason, for the answer. The page speaks two languages, so the Chinese is noted
 * in the request's `reasons`. */
json_t *reason_json(const HttpRequest *request, const Message *reason);
json_t *worded_reason_json(const HttpRequest *request, const char *english, const char *chinese);

/* An ending's letters, with its Chinese name noted in the same way. */
json_t *ending_json(const HttpRequest *request, const Material *material);

/* Adds the request's `reasons`, if there are any, as "reasons_in_chinese". Releases `object`. */
HttpReply reply_json(const HttpRequest *request, unsigned status, json_t *object);

/* {"error": reason} */
HttpReply reply_refusal(const HttpRequest *request, unsigned status, const char *reason);

/* {"error": ...}, and "table" if the fault names one. What is wrong with the server's own files is
 * told in full on standard error only, since the text has their paths. */
json_t *public_fault_json(const HttpRequest *request, const Fault *fault);
HttpReply reply_fault(const HttpRequest *request, const Fault *fault);

#endif
