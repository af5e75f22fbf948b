#include "apps/web/server.h"

#include "apps/web/admission.h"
#include "apps/web/body.h"
#include "board/notation/unicode.h"
#include "platform/socket.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    CONNECTION_BYTES = 32768, /* libmicrohttpd refuses a request whose head does not fit */
    MAX_CONNECTIONS = 512,
    IDLE_SECONDS = 30,
    THREADS = 4,
    THREAD_STACK_BYTES = 4 << 20,
};

/* A request on its way in. */
typedef struct {
    const Refusal *refusal;
    bool admitted;
    Body body;
    Errand errand;
} Arrival;

static void *begin_request(void *unused, const char *url, struct MHD_Connection *connection) {
    (void)unused, (void)connection;
    Arrival *arrival = calloc(1, sizeof *arrival);
    if (arrival && url)
        arrival->refusal = admit_url(url);
    return arrival;
}

static void end_request(void *unused, struct MHD_Connection *connection, void **state,
                        enum MHD_RequestTerminationCode how) {
    (void)unused, (void)connection, (void)how;
    Arrival *arrival = *state;
    if (arrival && arrival->errand.all) /* the client has gone */
        free(errand_finish(&arrival->errand).body);
    if (arrival)
        body_free(&arrival->body);
    free(arrival);
    *state = NULL;
}

static enum MHD_Result add_parameter(void *context, enum MHD_ValueKind kind, const char *name,
                                     const char *value) {
    (void)kind;
    HttpRequest *request = context;
    request->parameters[request->parameter_count++] = (Parameter){name, value ? value : ""};
    return request->parameter_count < MAX_PARAMETERS ? MHD_YES : MHD_NO;
}

static enum MHD_Result send_reply(struct MHD_Connection *connection, const HttpRequest *request,
                                  HttpReply reply) {
/* A browser then runs the page's own scripts only, and loads nothing from elsewhere. */
#define OWN_CONTENT "default-src 'self'; base-uri 'none'; form-action 'none'"
    const Parameter headers[] = {
        {"Content-Type", reply.type},
        /* In a frame, another site could lure a press on Build. */
        {"Content-Security-Policy",
         request->site->builder ? OWN_CONTENT "; frame-ancestors 'none'" : OWN_CONTENT},
        {"X-Content-Type-Options", "nosniff"},
        {"Cache-Control", "no-cache"},
        {"Allow", admitted_methods(route_access(request->path))},
    };
    if (!reply.body)
        return MHD_NO;
    struct MHD_Response *response = MHD_create_response_from_buffer(
        strlen(reply.body) + reply.with_nul, reply.body, MHD_RESPMEM_MUST_COPY);
    free(reply.body);
    if (!response)
        return MHD_NO;
    bool ready = true;
    for (size_t i = 0; ready && i < sizeof headers / sizeof *headers; i++)
        ready = MHD_add_response_header(response, headers[i].name, headers[i].value);
    enum MHD_Result sent = ready ? MHD_queue_response(connection, reply.status, response) : MHD_NO;
    MHD_destroy_response(response);
    return sent;
}

static enum MHD_Result answer(Server *server, struct MHD_Connection *connection,
                              HttpRequest *request, Arrival *arrival) {
    if (arrival->errand.all)
        return send_reply(connection, request, errand_finish(&arrival->errand));
    Body *body = &arrival->body;
    MHD_get_connection_values(connection, MHD_GET_ARGUMENT_KIND, add_parameter, request);
    request->body = body->bytes;
    request->body_size = body->size;
    Fault fault;
    if (route_access(request->path) == ACCESS_FORM &&
        !body_read_form(body, connection, request, &fault))
        return send_reply(connection, request, reply_fault(request, &fault));
    if (route_is_slow(request->path) &&
        errand_start(&arrival->errand, &server->errands, connection, request))
        return MHD_YES;
    return send_reply(connection, request, route_request(request));
}

/* Called when a request's head has come, for each piece of its body, and when all has. To reply at
 * the first call leaves the rest unread and closes the connection, which suits only a refusal. */
static enum MHD_Result handle(void *context, struct MHD_Connection *connection, const char *path,
                              const char *method, const char *version, const char *piece,
                              size_t *piece_size, void **state) {
    (void)version;
    Server *server = context;
    Arrival *arrival = *state;
    if (!arrival)
        return MHD_NO;
    /* Only a client that asks gets Chinese, so no other's JSON changes. */
    json_auto_t *reasons = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Xqtb-Reasons")
                               ? json_object()
                               : NULL;
    HttpRequest request = {.site = server->site,
                           .path = path,
                           .posted = strcmp(method, "POST") == 0,
                           .reasons = reasons};
    if (!arrival->admitted) {
        const Refusal *refusal = arrival->refusal;
        if (!refusal)
            refusal = admit_head(connection, &request, method);
        if (refusal)
            return send_reply(connection, &request,
                              reply_refusal(&request, refusal->status, refusal->reason));
        arrival->admitted = true;
        return MHD_YES;
    }
    if (*piece_size == 0)
        return answer(server, connection, &request, arrival);
    bool kept = *piece_size <= admitted_body_bytes(route_access(path)) - arrival->body.size &&
                body_append(&arrival->body, piece, *piece_size);
    *piece_size = 0;
    return kept ? MHD_YES : MHD_NO;
}

/* The socket is made here because libmicrohttpd would not say why it could not. */
bool server_start(Server *server, Site *site, const char *host, int port, Fault *fault) {
    intptr_t listener = socket_listen(host, &port);
    int cause = errno;
    snprintf(server->url, URL_SIZE, strchr(host, ':') ? "http://[%s]:%d/" : "http://%s:%d/", host,
             port);
    errno = cause;
    if (listener == SOCKET_BAD_ADDRESS)
        return FAIL(fault, FAULT_INPUT, "'%s' is no IP address, such as 127.0.0.1", QUOTED(host));
    if (listener == SOCKET_FAILED)
        return FAIL_ERRNO(fault, "cannot listen on %s: %s", server->url);
    struct MHD_OptionItem options[] = {
        {MHD_OPTION_LISTEN_SOCKET, listener, NULL},
        {MHD_OPTION_THREAD_POOL_SIZE, THREADS, NULL},
        {MHD_OPTION_THREAD_STACK_SIZE, THREAD_STACK_BYTES, NULL},
        {MHD_OPTION_CONNECTION_LIMIT, MAX_CONNECTIONS, NULL},
        {MHD_OPTION_CONNECTION_MEMORY_LIMIT, CONNECTION_BYTES, NULL},
        {MHD_OPTION_CONNECTION_TIMEOUT, IDLE_SECONDS, NULL},
        {MHD_OPTION_END, 0, NULL},
    };
    json_object_seed(0); /* Jansson asks for this before threads use it */
    server->site = site;
    errands_open(&server->errands);
    server->daemon = MHD_start_daemon(MHD_USE_AUTO_INTERNAL_THREAD | MHD_ALLOW_SUSPEND_RESUME, 0,
                                      NULL, NULL, handle, server, MHD_OPTION_URI_LOG_CALLBACK,
                                      begin_request, NULL, MHD_OPTION_NOTIFY_COMPLETED, end_request,
                                      NULL, MHD_OPTION_ARRAY, options, MHD_OPTION_END);
    if (!server->daemon)
        errands_free(&server->errands);
    return server->daemon || FAIL(fault, FAULT_SYSTEM, "cannot start the server's threads");
}

void server_stop(Server *server) {
    errands_close(&server->errands);
    MHD_stop_daemon(server->daemon);
    errands_free(&server->errands);
}
