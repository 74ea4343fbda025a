#include "core/compile/places.h"

#include "core/base/text.h"
#include "core/expr/names_used.h"

#include <algorithm>
#include <utility>

namespace nerve::compile {
namespace {

using expr::Syntax;
using expr::Type;
using runtime::Call;

CompiledCall compileArguments(BrainBuilder& builder, const Syntax& syntax, const expr::Signature& signature,
                              const expr::Context& context) {
    const std::vector<expr::Argument>& parameters = signature.parameters;
    const std::size_t given = syntax.operands.size();
    if (given > parameters.size() ||
        std::any_of(parameters.begin() + static_cast<std::ptrdiff_t>(given), parameters.end(),
                    [](const expr::Argument& parameter) { return !parameter.initial; }))
        return {.error =
                    expr::Error{(given > parameters.size() ? "too many" : "too few") +
                                    (" arguments; write " + syntax.text) + "(" + join(namesOf(parameters), ", ") + ")",
                                syntax.span}};
    runtime::Brain& brain = builder.brain;
    const runtime::Range range{static_cast<std::uint32_t>(brain.arguments.size()),
                               static_cast<std::uint32_t>(parameters.size())};
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        const expr::Compiled argument =
            i < given ? expr::compile(syntax.operands[i], parameters[i].type, brain.scope, context, brain.code)
                      : expr::Compiled{builder.constant(*parameters[i].initial)};
        if (argument.error)
            return {.error = argument.error};
        brain.arguments.push_back(argument.expression);
    }
    return {{.arguments = range}};
}

CompiledCall compileSource(BrainBuilder& builder, const Syntax& syntax, const expr::Context& context, bool orQuery) {
    if (const expr::Signature* query = queryCalled(builder, syntax); orQuery && query && query->givesPlaces)
        return compileQueryCall(builder, syntax, context);
    const bool isRing = syntax.is(Syntax::Form::call, "ring");
    if (isRing || syntax.is(Syntax::Form::call, "grid")) {
        expr::Signature signature{
            syntax.text,
            {{"centre", {Type::vector}}, {"radius", {Type::number}}, {isRing ? "count" : "spacing", {Type::number}}}};
        if (!isRing)
            signature.parameters.push_back({"height_step", {Type::number}, {{expr::numberCell(1)}}});
        CompiledCall compiled = compileArguments(builder, syntax, signature, context);
        compiled.call.form = isRing ? Call::ring : Call::grid;
        return compiled;
    }
    std::vector<std::string> known{"ring", "grid"};
    for (const expr::Signature& query : builder.schema.scope.queries)
        if (orQuery && query.givesPlaces)
            known.push_back(query.name);
    return {.error = expr::Error{std::string("places come from ring(centre, radius, count)") +
                                     (orQuery ? ", grid(centre, radius, spacing) or a query of the type 'places'"
                                              : " or grid(centre, radius, spacing) here") +
                                     suggest(syntax.text, known),
                                 syntax.span}};
}

std::optional<Call> compileText(BrainBuilder& builder, const std::string& text, const expr::Context& context,
                                bool orQuery, const Place& place) {
    const expr::Parsed parsed = expr::parse(text);
    const CompiledCall compiled =
        parsed.error ? CompiledCall{.error = parsed.error} : compileSource(builder, parsed.syntax, context, orQuery);
    if (!compiled.error)
        return compiled.call;
    builder.report(*compiled.error, text, place);
    return std::nullopt;
}

int costOf(const BrainBuilder& builder, const Syntax& syntax) {
    constexpr int slowCost = 1000;
    const expr::Signature* const query = queryCalled(builder, syntax);
    int cost = !query ? 0 : query->isSlow ? slowCost : 1;
    for (const Syntax& operand : syntax.operands)
        cost += costOf(builder, operand);
    return cost;
}

} // namespace

void layOutCaches(BrainBuilder& builder) {
    runtime::Brain& brain = builder.brain;
    const std::vector<expr::Signature>& queries = builder.schema.scope.queries;
    for (std::size_t i = runtime::builtInQueries; i < queries.size(); ++i) {
        const Query& source = *findNamed(builder.project.vocabulary.queries, queries[i].name);
        const Place place{"query", source.name};
        const int size = source.cacheSize.value_or(defaultCacheSize);
        if (!source.cache) {
            if (source.cacheSize)
                builder.diagnostics.warning(place.at("cache_size"),
                                            "this has no effect without 'cache', the age that an answer may have");
        } else if (queries[i].givesPlaces) {
            builder.diagnostics.error(place.at("cache"),
                                      "places are not cached: an assessment keeps them until a node looks again");
        } else if (*source.cache < 0) {
            builder.diagnostics.error(place.at("cache"), "an age cannot be negative");
        } else if (size < 1 || size > maxTableCapacity) {
            builder.diagnostics.error(place.at("cache_size"),
                                      "the size must be from 1 to " + std::to_string(maxTableCapacity));
        } else if (brain.cellCount < maxAgentCells) {
            runtime::KeptTable kept{"cache of " + source.name, {.capacity = static_cast<std::uint32_t>(size)}};
            const auto add = [&](std::string name, Type type) {
                kept.fields.push_back(
                    {std::move(name), type, std::exchange(kept.place.stride, kept.place.stride + type.width())});
            };
            add("@asked_at", {Type::number});
            for (const expr::Argument& parameter : queries[i].parameters)
                add(parameter.name, parameter.type);
            add("@answer", queries[i].result);
            kept.place.cell = builder.takeCells(1 + kept.place.stride * kept.place.capacity);
            brain.defaults.emplace_back(kept.place.cell, expr::Cell{0});
            brain.caches.resize(queries.size());
            brain.caches[i] = {kept.place, *source.cache};
            brain.keptTables.push_back(std::move(kept));
        }
    }
}

const expr::Signature* queryCalled(const BrainBuilder& builder, const Syntax& syntax) {
    return syntax.form == Syntax::Form::call ? findNamed(builder.schema.scope.queries, syntax.text) : nullptr;
}

CompiledCall compileQueryCall(BrainBuilder& builder, const Syntax& syntax, const expr::Context& context) {
    const expr::Signature* const query = queryCalled(builder, syntax);
    CompiledCall compiled = compileArguments(builder, syntax, *query, context);
    compiled.call.query = static_cast<std::uint32_t>(query - builder.schema.scope.queries.data());
    return compiled;
}

std::optional<Call> compileSourceOfPlaces(BrainBuilder& builder, const std::string& text, const expr::Context& context,
                                          const Place& place) {
    return compileText(builder, text, context, true, place);
}

std::optional<Call> compileStandInOfPlaces(BrainBuilder& builder, const expr::Signature& query) {
    const std::string text = settingText(findNamed(builder.project.vocabulary.queries, query.name)->standIn);
    if (trim(text).empty())
        return std::nullopt;
    const expr::Symbols parameters = parametersOf(query);
    return compileText(builder, text, {.locals = &parameters, .parameterCells = query.width()}, false,
                       Place{"query", query.name}.at("stand_in"));
}

void warnOfIdleSearches(BrainBuilder& builder, const Place& place) {
    const auto isSearchedFor = [&](const std::string& name) {
        for (const Graph& graph : builder.project.graphs)
            for (const Node& node : graph.nodes)
                if (node.type == "find_places" && settingText(node.settings["assessment"]) == name)
                    return true;
        return false;
    };
    for (const runtime::Assessment& assessment : builder.brain.assessments)
        if (assessment.search && !builder.madeUp && !isSearchedFor(assessment.name))
            builder.diagnostics.warning(place.at("assessments"), "no find_places node runs " + quote(assessment.name) +
                                                                     ", so it never has any places");
}

std::vector<const Formula*> filtersByCost(const BrainBuilder& builder, const Assessment& assessment) {
    struct Weighed {
        int cost = 0;
        std::set<std::string> uses;
    };
    if (assessment.filters.empty())
        return {};
    std::map<std::string, Weighed> formulas;
    for (const std::vector<Formula>* list : {&assessment.inputs, &assessment.columns, &assessment.filters})
        for (const Formula& formula : *list)
            formulas[formula.name] = {costOf(builder, expr::parse(formula.value).syntax),
                                      expr::namesUsed(formula.value).owners};

    std::map<const Formula*, std::int64_t> costs;
    std::vector<const Formula*> filters;
    for (const Formula& filter : assessment.filters) {
        filters.push_back(&filter);
        std::set<std::string> reached{filter.name};
        for (std::vector<std::string> open{filter.name}; !open.empty();) {
            const Weighed& next = formulas[open.back()];
            open.pop_back();
            costs[&filter] += next.cost;
            for (const std::string& used : next.uses)
                if (formulas.contains(used) && reached.insert(used).second)
                    open.push_back(used);
        }
    }
    std::stable_sort(filters.begin(), filters.end(),
                     [&](const Formula* a, const Formula* b) { return costs[a] < costs[b]; });
    return filters;
}

std::uint32_t callsIn(const expr::Code& code, expr::Expression expression) {
    std::uint32_t calls = 0;
    for (const expr::Instruction& each : code.instructionsOf(expression))
        calls += each.op == expr::Op::query && each.b < expr::claimedQuery ? 1 : 0;
    return calls;
}

} // namespace nerve::compile
