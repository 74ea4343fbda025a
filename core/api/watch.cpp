// Expressions that the game compiles after loading.
#include "core/api/objects.h"
#include "core/api/values.h"
#include "core/base/text.h"
#include "core/expr/assembler.h"
#include "core/runtime/graph_variables.h"

#include <memory>

using namespace nerve;

struct NerveWatch {
    struct ForBrain {
        expr::Code code;
        std::optional<expr::Rows> rows;
        expr::Compiled compiled;
        std::string failure;
    };

    const NerveProgram* program;
    std::vector<ForBrain> brains;
    NerveType type = NERVE_ABSENT;
};

namespace {

std::string explain(const expr::Error& error, std::string_view text, const char* what) {
    return describe(expr::locate({.field = what}, text, error.span)) + ": " + error.message;
}

// A port that is bound to a constant points into the brain's code, and a watch runs with its own.
expr::Symbols withOwnConstants(expr::Symbols symbols, const expr::Code& from, expr::Code& to) {
    for (auto& [name, symbol] : symbols)
        if (expr::spaceOf(symbol.at) == expr::Space::constants)
            symbol.at =
                expr::Assembler(to, 0).constant({&from.constants[expr::indexOf(symbol.at)], symbol.type.width()});
    return symbols;
}

NerveWatch::ForBrain compileFor(const runtime::Brain& brain, const char* expression, const char* rows,
                                expr::Context context = {}) {
    NerveWatch::ForBrain result;
    const expr::Symbols locals =
        withOwnConstants(context.locals ? *context.locals : expr::Symbols(), brain.code, result.code);
    context.locals = &locals;
    if (rows) {
        const expr::CompiledRows table = expr::compileRows(rows, expr::currentRow, brain.scope, context, result.code);
        if (table.error)
            return {.failure = explain(*table.error, rows, "rows")};
        result.rows = table.rows;
        context.rows.push_back(table.binding);
    }
    result.compiled = expr::compile(expression, {}, brain.scope, context, result.code);
    if (result.compiled.error)
        return {.failure = explain(*result.compiled.error, expression, "")};
    return result;
}

NerveWatch::ForBrain compileAt(const runtime::Brain& brain, const NerveWatchPlace& place, const char* expression,
                               const char* rows) {
    if (!place.assessment && place.site == NERVE_NO_SITE)
        return compileFor(brain, expression, rows);
    if (!place.assessment) {
        if (place.site >= brain.sources.size())
            return {.failure = "the brain has no node with that site"};
        const runtime::LocalNames& names = brain.sources[place.site].names;
        return compileFor(brain, expression, rows, {.rows = names.rows, .locals = names.symbols.get()});
    }
    const runtime::Assessment* assessment = findNamed(brain.assessments, place.assessment);
    if (!assessment)
        return {.failure = noSuch("assessment", place.assessment, namesOf(brain.assessments))};
    expr::Context context{.assessment = assessment->view, .locals = assessment->names.symbols.get()};
    if (!place.column)
        return compileFor(brain, expression, rows, context);
    if (rows)
        return {.failure = "a column has the rows of its assessment"};
    context.rows = assessment->names.rows;
    context.formula = place.column;
    NerveWatch::ForBrain result = compileFor(brain, expression, nullptr, context);
    const expr::CompiledRows own = expr::compileRows(place.assessment, expr::currentRow, brain.scope, {}, result.code);
    if (own.error)
        return {.failure = own.error->message};
    result.rows = own.rows;
    return result;
}

// Only as a second try, so that no graph's variable hides a name that the expression has anyway.
NerveWatch::ForBrain compileDeep(const runtime::Brain& brain, const char* expression, const char* rows) {
    NerveWatch::ForBrain plain = compileFor(brain, expression, rows);
    const expr::Symbols variables = plain.failure.empty() ? expr::Symbols() : runtime::graphVariablesOf(brain);
    return variables.empty() ? std::move(plain) : compileFor(brain, expression, rows, {.locals = &variables});
}

NerveStatus create(const NerveProgram* program, const char* expression, const char* rows, bool isDeep,
                   NerveWatch** watch, NerveError* error) {
    if (watch)
        *watch = nullptr;
    if (!program || !expression || !watch)
        return api::fail(NERVE_ERROR_ARGUMENT, nerve_status_text(NERVE_ERROR_ARGUMENT), error);
    auto created = std::make_unique<NerveWatch>(NerveWatch{program});
    // The brain that knows most gives the most useful complaint.
    std::string failure = "the project has no kinds";
    std::size_t mostKnown = 0;
    for (const runtime::Brain& brain : program->compiled.brains) {
        const NerveWatch::ForBrain& compiled = created->brains.emplace_back(
            isDeep ? compileDeep(brain, expression, rows) : compileFor(brain, expression, rows));
        if (compiled.failure.empty()) {
            created->type = api::typeOf(compiled.compiled.type);
        } else if (brain.assessments.size() >= mostKnown) {
            mostKnown = brain.assessments.size();
            failure = compiled.failure;
        }
    }
    if (created->type == NERVE_ABSENT)
        return api::fail(NERVE_ERROR_INVALID, failure, error);
    *watch = created.release();
    return api::fail(NERVE_OK, {}, error);
}

} // namespace

NerveStatus nerve_watch_create(const NerveProgram* program, const char* expression, const char* rows,
                               NerveWatch** watch, NerveError* error) {
    return create(program, expression, rows, false, watch, error);
}

NerveStatus nerve_watch_create_deep(const NerveProgram* program, const char* expression, const char* rows,
                                    NerveWatch** watch, NerveError* error) {
    return create(program, expression, rows, true, watch, error);
}

NerveStatus nerve_watch_create_at(const NerveProgram* program, const NerveWatchPlace* place, const char* expression,
                                  const char* rows, NerveWatch** watch, NerveError* error) {
    if (watch)
        *watch = nullptr;
    const runtime::Kind* kind = program && place ? api::itemOf(program->compiled.kinds, place->kind) : nullptr;
    if (!kind || !expression || !watch)
        return api::fail(NERVE_ERROR_ARGUMENT, nerve_status_text(NERVE_ERROR_ARGUMENT), error);
    NerveWatch::ForBrain compiled = compileAt(program->compiled.brains[kind->brain], *place, expression, rows);
    if (!compiled.failure.empty())
        return api::fail(NERVE_ERROR_INVALID, compiled.failure, error);
    *watch = new NerveWatch{program, {}, api::typeOf(compiled.compiled.type)};
    (*watch)->brains.resize(program->compiled.brains.size(), {.failure = "another brain"});
    (*watch)->brains[kind->brain] = std::move(compiled);
    return api::fail(NERVE_OK, {}, error);
}

void nerve_watch_destroy(NerveWatch* watch) {
    delete watch;
}

NerveType nerve_watch_type(const NerveWatch* watch) {
    return watch ? watch->type : NERVE_ABSENT;
}

NerveStatus nerve_watch_read(NerveWorld* world, NerveAgent agent, const NerveWatch* watch, NerveValue* values,
                             size_t capacity, size_t* count) {
    std::size_t written = 0;
    const NerveStatus status = withAgent(world, agent, api::Access::read, [&](const runtime::Agent& found) {
        if (!watch || watch->program != world->program || (!values && capacity > 0))
            return NERVE_ERROR_ARGUMENT;
        const runtime::Program& program = world->program->compiled;
        const NerveWatch::ForBrain& own = watch->brains[program.kinds[found.kind].brain];
        if (!own.failure.empty())
            return NERVE_ERROR_NOT_FOUND;
        const api::CallingOut calling(*world);
        runtime::Thought thought = world->state.thoughtOf(found, own.code);
        const auto read = [&] {
            if (written++ < capacity)
                values[written - 1] =
                    api::toValue(own.compiled.type, thought.machine.evaluate(own.compiled.expression));
        };
        if (world->tap)
            world->tap->watching(found, true);
        if (own.rows)
            thought.forEachRow(
                *own.rows, [&](expr::Address row) { thought.machine.setRow(row); },
                [&](std::uint32_t) {
                    read();
                    return true;
                });
        else
            read();
        if (world->tap)
            world->tap->watching(found, false);
        return NERVE_OK;
    });
    if (count)
        *count = written;
    if (written == 0 && values && capacity > 0)
        values[0] = {};
    return status;
}
