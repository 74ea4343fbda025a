// Compiles what answers for a host that does not, and the terms of team values.
#include "core/base/text.h"
#include "core/compile/assignments.h"
#include "core/compile/facts.h"

namespace nerve::compile {
namespace {

using expr::Type;

expr::Symbols parametersOf(const expr::Signature& signature) {
    expr::Symbols symbols;
    expr::Address at = expr::firstParameter;
    for (const expr::Argument& parameter : signature.parameters)
        symbols[parameter.name] = {parameter.type, std::exchange(at, expr::advance(at, parameter.type.width()))};
    return symbols;
}

void addQueryStandIns(BrainBuilder& builder) {
    std::vector<expr::Signature>& queries = builder.brain.scope.queries;
    builder.brain.queryStandIns = {builder.constant({expr::boolCell(true)})};
    // They can ask only the built-in ones, which rules out a circle.
    queries.resize(runtime::builtInQueries);
    const expr::Symbols ends = parametersOf(queries[runtime::wallsBetweenQuery]);
    builder.brain.queryStandIns.push_back(
        builder
            .expression("if(line_of_sight(from, to), 0, 1)", {Type::number},
                        {.locals = &ends, .parameterCells = queries[runtime::wallsBetweenQuery].width()}, {})
            .expression);
    for (const expr::Signature& signature : std::span(builder.schema.scope.queries).subspan(queries.size())) {
        const Json& standIn = findNamed(builder.project.vocabulary.queries, signature.name)->standIn;
        const Place place = Place{"query", signature.name}.at("stand_in");
        const expr::Symbols parameters = parametersOf(signature);
        builder.brain.queryStandIns.push_back(
            standIn.isText()
                ? builder
                      .expression(standIn.asText(), signature.result,
                                  {.locals = &parameters, .parameterCells = signature.width()}, place)
                      .expression
                : builder.constant(
                      FactReader(builder.schema, builder.diagnostics).constant(standIn, signature.result, place)));
    }
    queries = builder.schema.scope.queries;
}

runtime::StandIn compileStandIn(BrainBuilder& builder, const expr::Signature& signature, const StandIn& source) {
    const Place place{"action", signature.name};
    const expr::Symbols parameters = parametersOf(signature);
    const expr::Context context{.locals = &parameters, .parameterCells = signature.width()};
    return {builder
                .expression(trim(source.duration).empty() ? "0" : source.duration, {Type::number}, context,
                            place.at("stand_in.duration"))
                .expression,
            builder
                .expression(trim(source.succeeds).empty() ? "true" : source.succeeds, {Type::boolean}, context,
                            place.at("stand_in.succeeds"))
                .expression,
            compileAssignments(builder, source.effects, context, Writes::attributesToo, place.at("stand_in.effects"))};
}

} // namespace

void compileStandIns(BrainBuilder& builder) {
    for (const runtime::TeamValue& value : builder.schema.teamValues)
        builder.brain.teamTerms.push_back(builder
                                              .expression(findNamed(builder.project.teamValues, value.name)->of,
                                                          {Type::number}, {}, Place{"team value", value.name}.at("of"))
                                              .expression);
    // Only now, as one team value cannot use another.
    for (const runtime::TeamValue& value : builder.schema.teamValues)
        builder.brain.scope.names[value.name] = {{Type::number}, address(expr::Space::team, value.cell)};
    addQueryStandIns(builder);
    for (const expr::Signature& signature : builder.schema.actions) {
        const std::optional<StandIn>& source = findNamed(builder.project.vocabulary.actions, signature.name)->standIn;
        builder.brain.actionStandIns.push_back(source ? std::optional(compileStandIn(builder, signature, *source))
                                                      : std::nullopt);
    }
}

} // namespace nerve::compile
