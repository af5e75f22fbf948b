#include "study/theory/findings.h"

#include "probe/xqtb.h"
#include "study/theory/formation.h"

#include <stdlib.h>

bool stronger_side(Tables *tables, const Material *material, Side *side, Fault *fault) {
    uint64_t wins[SIDES] = {0};
    for (Side mover = RED; mover <= BLACK && material_armed_sides(material) > 0; mover++) {
        SectionView view;
        if (!section_find(tables, material, TABLE_WDL, mover, &view, fault))
            return false;
        /* Even a side that never wins attacks, if it alone has the means. */
        wins[mover] = material_attackers(material, mover) > 0;
        for (uint32_t code = 0; code < view.section->symbol_count; code++)
            if (view.section->symbols[code].result > DRAW)
                wins[mover] += view.section->symbols[code].count;
    }
    *side = wins[BLACK] > wins[RED] ? BLACK : RED;
    return true;
}

/* Defences that count come before the rare ones. */
static bool comes_before(const Inquiry *inquiry, const Summary *whole, const Defence *a,
                         const Defence *b) {
    if (defence_counts(whole, a) != defence_counts(whole, b))
        return defence_counts(whole, a);
    return defence_is_firmer(inquiry, a, b);
}

/* The first defence after `last` against which the attacker has a win, or else a failure. */
static const Defence *next_defence(const Inquiry *inquiry, const FormationSurvey *survey, bool wins,
                                   const Defence *last) {
    const Defence *next = NULL;
    for (uint64_t i = 0; i < survey->defence_count; i++) {
        const Defence *defence = &survey->defences[i];
        if (defence->held != (wins ? defence->placements : 0) &&
            (!next || comes_before(inquiry, &survey->whole, defence, next)) &&
            (!last || comes_before(inquiry, &survey->whole, last, defence)))
            next = defence;
    }
    return next;
}

/* Lists up to `wanted` of the attacker's wins, or of the defender's holds, and never the mirror
 * image of a formation that is already listed. */
static bool find_exceptions(const Inquiry *inquiry, const FormationSurvey *survey, bool wins,
                            int wanted, Specimen *exceptions, int *count, Fault *fault) {
    Formations formations = formations_of(&inquiry->material, opponent(inquiry->attacker));
    uint64_t mirrors[MAX_EXCEPTIONS] = {0};
    *count = 0;
    for (const Defence *defence = NULL;
         *count < wanted && (defence = next_defence(inquiry, survey, wins, defence));) {
        bool skipped = false;
        for (int listed = 0; listed < *count; listed++)
            skipped = skipped || mirrors[listed] == defence->formation;
        if (skipped)
            continue;
        if (!find_against(inquiry, defence->formation, wins ? ATTACKER_WINS : DEFENDER_HOLDS,
                          &exceptions[*count], fault))
            return false;
        mirrors[(*count)++] = formation_mirrored(&formations, defence->formation);
    }
    return true;
}

static bool check_expectation(const Inquiry *inquiry, const TheoryRequest *request,
                              Findings *findings, Fault *fault) {
    const Summary *whole = &findings->survey.whole;
    GeneralVerdict verdict = reason_verdict(findings->reason);
    Side winner = request->expected == EXPECT_WIN ? RED : BLACK;
    unsigned expected = request->expected == EXPECT_DRAW ? ATTACKER_DRAWS
                        : winner == inquiry->attacker    ? ATTACKER_WINS
                                                         : ATTACKER_LOSES;
    uint64_t agreeing = expected == ATTACKER_DRAWS  ? whole->results[DRAWN]
                        : expected == ATTACKER_WINS ? summary_wins(whole)
                                                    : summary_losses(whole);
    bool verdict_agrees = expected == ATTACKER_DRAWS
                              ? verdict_is_drawn(verdict)
                              : expected == ATTACKER_WINS && verdict == GENERAL_WIN;
    findings->as_expected = agreeing == whole->positions || (verdict_agrees && !request->strict);
    if (findings->as_expected)
        return true;

    /* The most telling counterexample is one against the best defence, and to a draw, a win. */
    bool by_a_win = expected == ATTACKER_DRAWS && summary_wins(whole) > 0;
    unsigned against = by_a_win ? ATTACKER_WINS : ~expected;
    Specimen *found = &findings->counterexample;
    return find_against(inquiry, whole->best.formation, against, found, fault) &&
           (found->found || find_anywhere(inquiry, against, found, fault));
}

static bool illustrate(const Inquiry *inquiry, const TheoryRequest *request, Findings *findings,
                       Fault *fault) {
    const FormationSurvey *survey = &findings->survey;
    GeneralVerdict verdict = reason_verdict(findings->reason);
    if (verdict != GENERAL_WIN)
        findings->key_line = key_line_find(inquiry, survey);
    if (verdict == IT_DEPENDS && findings->reason != REASON_SOLDIER_POINT &&
        !split_find(inquiry, survey->whole.best.formation, &findings->split, fault))
        return false;
    if (summary_wins(&survey->whole) > 0 && !find_longest(inquiry, &findings->longest, fault))
        return false;
    if (!find_late_wins(inquiry, limit_plies(inquiry->move_limit), &findings->late, fault))
        return false;
    if (request->fortresses &&
        !fortresses_find(inquiry, survey, request->limit, &findings->fortresses, fault))
        return false;
    if (request->zugzwangs && !find_zugzwangs(inquiry, request->limit, &findings->zugzwangs, fault))
        return false;
    if (!find_studies(inquiry, request->studies, 0, &findings->studies, fault))
        return false;
    return find_exceptions(inquiry, survey, verdict_is_drawn(verdict), request->exceptions,
                           findings->exceptions, &findings->exception_count, fault);
}

bool findings_make(const Inquiry *inquiry, const TheoryRequest *request, Findings *findings,
                   Fault *fault) {
    *findings = (Findings){.as_expected = true};
    FormationSurvey *survey = &findings->survey;
    if (!survey_take(inquiry, survey, fault))
        return false;
    findings->reason = reason_for(&survey->whole, survey->by_soldier);
    bool ok = survey->whole.positions > 0 ||
              FAIL(fault, FAULT_INPUT,
                   inquiry->filter.calm ? "no calm position fits the filters"
                                        : "no legal position fits the filters");
    ok = ok && illustrate(inquiry, request, findings, fault) &&
         (request->expected == EXPECT_NOTHING ||
          check_expectation(inquiry, request, findings, fault));
    if (!ok)
        findings_free(findings);
    return ok;
}

void findings_free(Findings *findings) {
    free(findings->survey.defences);
    fortresses_free(&findings->fortresses);
    free(findings->zugzwangs.first);
    studies_free(&findings->studies);
}

const char *expectation_name(Expectation expected) {
    return expected == EXPECT_WIN ? "win" : expected == EXPECT_DRAW ? "draw" : "loss";
}
