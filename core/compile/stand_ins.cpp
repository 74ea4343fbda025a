// Compiles what answers for a host that does not, and the terms of team values.
#include "core/base/text.h"
#include "core/compile/assignments.h"
#include "core/compile/facts.h"
#include "core/compile/places.h"

namespace nerve::compile {
namespace {

using expr::Type;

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
        if (signature.givesPlaces) {
            compileStandInOfPlaces(builder, signature);
            builder.brain.queryStandIns.emplace_back();
            continue;
        }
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
    const auto compile = [&](const std::string& text, const char* otherwise, Type type, const expr::Context& within,
                             const char* key) {
        return builder
            .expression(trim(text).empty() ? otherwise : text, type, within, place.at(std::string("stand_in.") + key))
            .expression;
    };
    runtime::StandIn standIn{
        compile(source.duration, "0", {Type::number}, context, "duration"),
        compile(source.succeeds, "true", {Type::boolean}, context, "succeeds"),
        compileAssignments(builder, source.effects, context, Writes::attributesToo, place.at("stand_in.effects"))};
    // An abort has no arguments.
    standIn.windDown = compile(source.windDown, "0", {Type::number}, {}, "wind_down");
    if (builder.schema.reasonEnumeration != runtime::nowhere)
        standIn.reason =
            compile(source.reason, "none", {Type::enumeration, builder.schema.reasonEnumeration}, context, "reason");
    else if (!trim(source.reason).empty())
        builder.report(place.at("stand_in.reason"), "the action has no reasons; list them under 'reasons'");
    return standIn;
}

} // namespace

expr::Symbols parametersOf(const expr::Signature& signature) {
    expr::Symbols symbols;
    expr::Address at = expr::firstParameter;
    for (const expr::Argument& parameter : signature.parameters)
        symbols[parameter.name] = {parameter.type, std::exchange(at, expr::advance(at, parameter.type.width()))};
    return symbols;
}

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
