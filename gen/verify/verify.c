#include "gen/verify/verify.h"

#include "gen/verify/budget.h"
#include "gen/verify/strip_proof.h"
#include "platform/memory.h"
#include "platform/parallel.h"
#include "probe/digest.h"

#include <stdatomic.h>
#include <stdlib.h>

enum { PAGES_PER_TASK = 16, MAX_DRAWS = 10000 };

/* What one thread works with. */
typedef struct {
    _Alignas(64) uint64_t positions;
    Recount recount;
    Sets *sets, *strip_sets; /* with the values of probes, and of the strips */
    BlockDecoder *decoder;
} Auditor;

typedef struct Audit Audit;
typedef bool AuditTask(const Audit *audit, Auditor *auditor, uint64_t index, Fault *fault);

struct Audit {
    Subject subject;
    const VerifySettings *settings;
    Budget budget;
    Strips *strips;
    Auditor *auditors;
    ThreadTeam *team;
    int threads;
    TableKind kind; /* these two are the section in hand */
    Side side;
    AuditTask *task;
    double share_done, task_share;
    _Atomic uint64_t tasks_done;
};

static bool run_task(void *context, int thread, uint64_t index, Fault *fault) {
    Audit *audit = context;
    double done = (double)audit->tasks_done++;
    if (thread == 0 && audit->settings->progress && audit->task_share > 0)
        audit->settings->progress(audit->settings->context,
                                  audit->share_done + audit->task_share * done);
    return audit->task(audit, &audit->auditors[thread], index, fault);
}

static bool run_tasks(Audit *audit, AuditTask *task, uint64_t count, double share, Fault *fault) {
    audit->task = task;
    audit->task_share = count > 0 ? share / (double)count : 0;
    audit->tasks_done = 0;
    bool ok = parallel_for(audit->team, count, run_task, audit, fault);
    audit->share_done += share;
    return ok;
}

/* Runs tasks for each section of each file. */
static bool run_on_sections(Audit *audit, AuditTask *task, uint64_t (*task_count)(const Section *),
                            double share, Fault *fault) {
    for (int kind = 0; kind < TABLE_KINDS; kind++) {
        const TableFile *file = audit->subject.files[kind];
        for (int side = 0; file && side < file->header.section_count; side++) {
            int sections = __builtin_popcount(audit->subject.kinds) * file->header.section_count;
            audit->kind = kind;
            audit->side = side;
            if (!run_tasks(audit, task, task_count(&file->header.sections[side]), share / sections,
                           fault))
                return false;
        }
    }
    return true;
}

static const Section *section_in_hand(const Audit *audit) {
    return &audit->subject.files[audit->kind]->header.sections[audit->side];
}

/* ---- Bytes ---- */

static uint64_t block_count(const Section *section) {
    return section->blocks * (unsigned)section->layers;
}

static bool check_block(const Audit *audit, Auditor *auditor, uint64_t place, Fault *fault) {
    uint64_t blocks = section_in_hand(audit)->blocks;
    return table_file_read(audit->subject.files[audit->kind], audit->side, (int)(place / blocks),
                           place % blocks, auditor->decoder->context, auditor->decoder->block,
                           fault) > 0;
}

/* ---- Values ---- */

static bool legal_board(const Layout *layout, uint64_t number, Side side, Board *board) {
    return layout_board(layout, number, side, board) && board_is_legal(board, NULL);
}

static uint64_t symbol_count(const Section *section) {
    return section->symbol_count;
}

/* The header's examples cover every distance, so they make a sample reach the rare ones. */
static bool check_example(const Audit *audit, Auditor *auditor, uint64_t index, Fault *fault) {
    const Section *section = section_in_hand(audit);
    Reading listed = {section->symbols[index].result, section->symbols[index].distance};
    Board board;
    if (legal_board(&section->layout, section->symbols[index].example, audit->side, &board)) {
        Value value;
        if (!prove_position(&audit->subject, auditor->sets, &board, &value, fault))
            return false;
        Reading found = outcome_of(value, audit->kind);
        if (found.result == listed.result && found.distance == listed.distance)
            return true;
    }
    return subject_refute(
        &audit->subject, audit->kind, fault,
        MESSAGE("its header's example of %s is none", OUTCOME(listed, audit->kind)));
}

static bool check_pages_of(const Audit *audit, Auditor *auditor, Side side, uint64_t index,
                           Fault *fault) {
    uint64_t end = (index + 1) * PAGES_PER_TASK;
    for (uint64_t page = end - PAGES_PER_TASK; page < end && page < audit->strips->tables->pages;
         page++)
        if (!prove_page(audit->strips, side, page, auditor->strip_sets, &auditor->recount, fault))
            return false;
    return true;
}

static bool check_pages(const Audit *audit, Auditor *auditor, uint64_t index, Fault *fault) {
    int sections = audit->subject.files[TABLE_WDL]->header.section_count;
    return check_pages_of(audit, auditor, audit->side, index, fault) &&
           (!audit->strips->is_window || sections == 1 ||
            check_pages_of(audit, auditor, BLACK, index, fault));
}

/* Red goes first: the stronger side has the most wins to work out, which Black's losses need. */
static bool check_strips(Audit *audit, Fault *fault) {
    int passes =
        audit->strips->is_window ? 1 : audit->subject.files[TABLE_WDL]->header.section_count;
    uint64_t tasks = (audit->strips->tables->pages - 1) / PAGES_PER_TASK + 1;
    for (int side = 0; side < passes; side++) {
        audit->side = side;
        if (!run_tasks(audit, check_pages, tasks, 1.0 / passes, fault))
            return false;
    }
    Auditor *first = audit->auditors;
    for (int thread = 1; thread < audit->threads; thread++)
        recount_merge(&first->recount, &audit->auditors[thread].recount);
    return recount_check(&first->recount, &audit->subject, &first->positions, fault);
}

static bool check_all_positions(Audit *audit, Fault *fault) {
    Strips strips;
    audit->strips = &strips;
    bool ok = strips_open(&strips, &audit->subject, audit->budget.most_strip_bytes, fault);
    for (int thread = 0; ok && thread < audit->threads; thread++) {
        Auditor *auditor = &audit->auditors[thread];
        auditor->strip_sets = sets_new(strips_values(&strips));
        ok = (auditor->strip_sets && recount_init(&auditor->recount, &audit->subject)) ||
             FAIL_MEMORY(fault);
    }
    ok = ok && check_strips(audit, fault);
    for (int thread = 0; thread < audit->threads; thread++) {
        recount_free(&audit->auditors[thread].recount);
        sets_free(audit->auditors[thread].strip_sets);
    }
    strips_close(&strips);
    audit->strips = NULL;
    return ok;
}

/* Each position of a sample follows from the seed and its index alone. */
static bool check_sampled(const Audit *audit, Auditor *auditor, uint64_t index, Fault *fault) {
    const Header *header = &audit->subject.files[TABLE_WDL]->header;
    Side side = (Side)(index % (unsigned)header->section_count);
    const Layout *layout = &header->sections[side].layout;
    uint64_t stream = digest_mix(digest_mix(audit->settings->seed) + index);
    for (unsigned draw = 0; draw < MAX_DRAWS; draw++) {
        Board board;
        Value value;
        uint64_t random = digest_mix(stream + draw) >> 1; /* its last bit is always set */
        if (legal_board(layout, random % layout->size, side, &board)) {
            auditor->positions++;
            return prove_position(&audit->subject, auditor->sets, &board, &value, fault);
        }
    }
    return true;
}

/* ---- The whole ---- */

/* Roughly the checksums' share of the work. */
static const double BYTES_SHARE[VERIFIED_PROOF + 1] = {
    [VERIFIED_BYTES] = 1, [VERIFIED_SAMPLE] = 0.5};

static VerifyDepth depth_of(const Subject *subject, const VerifySettings *settings) {
    const Header *header = &subject->files[TABLE_WDL]->header;
    if (!settings->deep)
        return VERIFIED_BYTES;
    if (settings->sample > 0 &&
        settings->sample / (unsigned)header->section_count < header->sections[RED].layout.size)
        return VERIFIED_SAMPLE;
    /* Only a distance shows that a win ends, and only DTM's that a result is by rule. */
    bool has_marks = material_armed_sides(&subject->material) == SIDES;
    bool has_proof = subject->files[TABLE_DTM] || (subject->files[TABLE_DTC] && !has_marks);
    return has_proof ? VERIFIED_PROOF : VERIFIED_MOVES;
}

static bool start_auditors(Audit *audit) {
    audit->team = parallel_begin(audit->budget.threads);
    audit->threads = parallel_size(audit->team);
    audit->auditors = memory_aligned(_Alignof(Auditor), (size_t)audit->threads * sizeof(Auditor));
    bool ok = audit->auditors != NULL;
    for (int thread = 0; audit->auditors && thread < audit->threads; thread++) {
        Auditor *auditor = &audit->auditors[thread];
        *auditor = (Auditor){.decoder = block_decoder_new()};
        ok = ok && auditor->decoder;
        if (ok && audit->settings->deep) {
            auditor->sets = sets_new(probed_values(audit->subject.tables));
            ok = auditor->sets != NULL;
        }
    }
    return ok;
}

static void stop_auditors(Audit *audit, VerifyReport *report) {
    for (int thread = 0; audit->auditors && thread < audit->threads; thread++) {
        Auditor *auditor = &audit->auditors[thread];
        report->positions += auditor->positions;
        sets_free(auditor->sets);
        block_decoder_free(auditor->decoder);
    }
    memory_free_aligned(audit->auditors);
    parallel_end(audit->team);
}

static bool check_values(Audit *audit, VerifyDepth depth, Fault *fault) {
    if (!tables_renew_cache(audit->subject.tables, audit->budget.block_bytes, fault))
        return false;
    bool ok = depth == VERIFIED_SAMPLE ? run_tasks(audit, check_sampled, audit->settings->sample,
                                                   1 - audit->share_done, fault)
                                       : check_all_positions(audit, fault);
    return ok && run_on_sections(audit, check_example, symbol_count, 0, fault);
}

bool verify_table(Tables *tables, const Material *material, const VerifySettings *settings,
                  VerifyReport *report, Fault *fault) {
    *report = (VerifyReport){0};
    Audit audit = {.settings = settings};
    const Subject *subject = &audit.subject;
    if (!subject_open(&audit.subject, tables, material, fault))
        return false;
    report->depth = depth_of(subject, settings);
    audit.budget = budget_for(subject, report->depth == VERIFIED_SAMPLE ? settings->sample : 0,
                              settings->threads, settings->deep ? settings->memory : 0);
    report->kinds = subject->kinds;
    report->row = digests_row(subject);
    for (int kind = 0; kind < TABLE_KINDS; kind++)
        report->bytes += subject->kinds >> kind & 1 ? subject->files[kind]->size : 0;

    /* The list comes last, since a wrong position says more than a wrong digest. */
    bool ok =
        (start_auditors(&audit) || FAIL_MEMORY(fault)) &&
        run_on_sections(&audit, check_block, block_count, BYTES_SHARE[report->depth], fault) &&
        (!settings->deep || check_values(&audit, report->depth, fault)) &&
        (!settings->list || digests_check(settings->list, subject, &report->listed, fault));
    stop_auditors(&audit, report);
    return ok;
}
