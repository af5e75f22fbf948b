#include "apps/web/routes.h"

#include "apps/common/embedded.h"

#include <microhttpd.h>
#include <string.h>

#define PAGE_FOLDER "apps/web/page"

#define CHESSDB_PATH "/chessdb.php"

typedef struct {
    const char *path;
    json_t *(*answer)(const HttpRequest *request, Fault *fault);
    RouteAccess access;
} JsonRoute;

static const JsonRoute json_routes[] = {
    {"/api/probe", api_probe, ACCESS_READ},         {"/api/map", api_map, ACCESS_READ},
    {"/api/tables", api_tables, ACCESS_READ},       {"/api/stats", api_stats, ACCESS_READ},
    {"/page/view", page_view, ACCESS_READ},         {"/page/line", page_line, ACCESS_READ},
    {"/page/read", page_read, ACCESS_READ},         {"/page/hint", page_hint, ACCESS_READ},
    {"/page/studies", page_studies, ACCESS_READ},   {"/page/diagram", page_diagram, ACCESS_READ},
    {"/page/names", page_names, ACCESS_READ},       {"/page/missing", page_missing, ACCESS_READ},
    {"/page/progress", page_progress, ACCESS_READ}, {"/page/build", page_build, ACCESS_BUILD},
    {"/page/cancel", page_cancel, ACCESS_BUILD},    {"/page/book", page_book, ACCESS_FILE},
    {"/page/record", page_record, ACCESS_FILE},
};

static const struct {
    const char *extension, *type;
} file_types[] = {
    {".html", "text/html; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
    {".js", "text/javascript; charset=utf-8"},
    {".svg", "image/svg+xml"},
};

/* The path is only compared with the names of the files that were compiled in. */
static HttpReply page_file(const HttpRequest *request) {
    const char *path = request->path;
    char name[64];
    int length = snprintf(name, sizeof name, PAGE_FOLDER "%s",
                          strcmp(path, "/") == 0 ? "/index.html" : path);
    const EmbeddedFile *file = length < (int)sizeof name ? embedded_file(name) : NULL;
    for (size_t i = 0; file && i < sizeof file_types / sizeof *file_types; i++)
        if (strcmp(strrchr(file->path, '.'), file_types[i].extension) == 0)
            return reply_text(MHD_HTTP_OK, file_types[i].type, file->text);
    return reply_refusal(request, MHD_HTTP_NOT_FOUND, "there is no such route");
}

static const JsonRoute *json_route(const char *path) {
    for (size_t i = 0; i < sizeof json_routes / sizeof *json_routes; i++)
        if (strcmp(path, json_routes[i].path) == 0)
            return &json_routes[i];
    return NULL;
}

RouteAccess route_access(const char *path) {
    const JsonRoute *route = json_route(path);
    return route ? route->access : strcmp(path, CHESSDB_PATH) == 0 ? ACCESS_FORM : ACCESS_READ;
}

bool route_is_slow(const char *path) {
    const JsonRoute *route = json_route(path);
    return route && (route->answer == page_studies || route->access == ACCESS_FILE);
}

static HttpReply json_reply(const JsonRoute *route, const HttpRequest *request) {
    Fault fault;
    json_t *answer = route->answer(request, &fault);
    return answer ? reply_json(request, MHD_HTTP_OK, answer) : reply_fault(request, &fault);
}

HttpReply route_request(HttpRequest *request) {
    const JsonRoute *route = json_route(request->path);
    if (!route && strcmp(request->path, CHESSDB_PATH) != 0)
        return page_file(request);
    Edition *edition = shelf_borrow(request->site->shelf);
    request->tables = edition->tables;
    request->edition = edition->number;
    HttpReply reply = route ? json_reply(route, request) : chessdb_reply(request);
    shelf_give_back(request->site->shelf, edition);
    return reply;
}
