/* The page's routes for tables that are not there: what they would cost, and building them. */
#include "apps/web/routes.h"

#include "apps/common/format.h"
#include "apps/common/gen_command.h"

#include <stdlib.h>

static bool read_stored_material(const HttpRequest *request, Material *material, Fault *fault) {
    if (!request_material(request, material, fault))
        return false;
    *material = material_stored(material);
    return true;
}

/* plan_free is due either way. */
static bool plan_for(const Site *site, const Material *material, Plan *plan, Fault *fault) {
    RunSettings settings = {.folders = site->call->folders,
                            .folder_count = site->call->folder_count};
    return plan_make(plan, material, 1, &settings, fault);
}

static uint64_t most_positions(const Plan *plan) {
    uint64_t most = 0;
    for (size_t i = 0; i < plan->count; i++)
        if (plan->tables[i].estimate.positions > most)
            most = plan->tables[i].estimate.positions;
    return most;
}

/* The file whose lack is felt first: results before distances, of the table nearest the top. */
static json_t *first_missing_json(const Plan *plan) {
    for (int kind = 0; kind < TABLE_KINDS; kind++)
        for (size_t i = plan->count; i-- > 0;)
            if (plan->tables[i].kinds & 1U << kind)
                return json_sprintf(
                    "%s.%s",
                    material_name(&plan->tables[i].material, (char[MATERIAL_NAME_SIZE]){0}),
                    table_kind_name((TableKind)kind));
    return json_null();
}

static json_t *cost_json(const HttpRequest *request, const Material *material, const Plan *plan) {
    const Site *site = request->site;
    Fault obstacle;
    bool fits = plan_fits(plan, &obstacle);
    char *command = gen_command_in(site->call->folders, site->call->folder_count, material, 1);
    json_t *cost = json_pack(
        "{so so so sf ss ss so so}", "file", first_missing_json(plan), "tables",
        json_count(plan->count), "positions", json_count(most_positions(plan)), "seconds",
        plan->cpu_seconds / plan->settings.threads, "memory", BYTES_TEXT(plan->peak_memory), "disk",
        BYTES_TEXT(plan->file_bytes), "command", json_text(command ? command : ""), "obstacle",
        fits ? json_null() : reason_json(request, &obstacle.message));
    free(command);
    return cost;
}

/* "cost" is null if no machine can build it, and "limit" if this server builds nothing. */
json_t *page_missing(const HttpRequest *request, Fault *fault) {
    const Site *site = request->site;
    Material material;
    if (!read_stored_material(request, &material, fault))
        return NULL;
    Plan plan;
    bool planned = plan_for(site, &material, &plan, fault);
    json_t *cost = planned ? cost_json(request, &material, &plan) : json_null();
    plan_free(&plan);
    if (!planned && fault->kind != FAULT_MEMORY)
        return NULL;
    json_t *folders = json_array();
    for (int i = 0; i < site->call->folder_count; i++)
        json_array_append_new(folders, json_text(site->call->folders[i]));
    return json_pack("{so so so so}", "material", ending_json(request, &material), "folders",
                     folders, "cost", cost, "limit",
                     site->builder ? json_count(site->builder->max_positions) : json_null());
}

static json_t *failure_json(const HttpRequest *request, const BuildStatus *status) {
    return *status->error ? worded_reason_json(request, status->error, status->error_in_chinese)
                          : reason_json(request, MESSAGE("the generator stopped before its end"));
}

json_t *page_progress(const HttpRequest *request, Fault *fault) {
    static const char *const STATES[] = {"none", "running", "done", "cancelled", "failed"};
    (void)fault;
    Builder *builder = request->site->builder;
    BuildStatus status = builder ? builder_status(builder) : (BuildStatus){0};
    return json_pack("{ss so sf sf so so}", "state", STATES[status.state], "material",
                     status.state == BUILD_NONE ? json_null()
                                                : ending_json(request, &status.material),
                     "share", status.share, "seconds_left", status.seconds_left, "reason",
                     status.state == BUILD_FAILED ? failure_json(request, &status) : json_null(),
                     "edition", json_count(request->edition));
}

static bool may_build(const Site *site, const Material *material, Fault *fault) {
    Plan plan;
    bool fits = plan_for(site, material, &plan, fault) && plan_fits(&plan, fault);
    uint64_t positions = most_positions(&plan);
    plan_free(&plan);
    if (!fits) {
        if (fault->kind != FAULT_DAMAGED)
            fault->kind = FAULT_INPUT; /* the request asks too much; the server is well */
        return false;
    }
    return positions <= site->builder->max_positions ||
           FAIL(fault, FAULT_INPUT, "that takes a table of %s positions, and the limit is %s",
                COUNT_TEXT(positions), COUNT_TEXT(site->builder->max_positions));
}

json_t *page_build(const HttpRequest *request, Fault *fault) {
    Material material;
    bool started = read_stored_material(request, &material, fault) &&
                   may_build(request->site, &material, fault) &&
                   builder_start(request->site->builder, &material, fault);
    return started ? page_progress(request, fault) : NULL;
}

json_t *page_cancel(const HttpRequest *request, Fault *fault) {
    builder_cancel(request->site->builder);
    return page_progress(request, fault);
}
