#include "core/compile/assignments.h"

#include "core/base/text.h"
#include "core/compile/director.h"
#include "core/compile/work_limits.h"
#include "core/expr/lexer.h"

namespace nerve::compile {
namespace {

expr::Span spanOf(std::size_t begin, std::size_t end) {
    return {static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end)};
}

void compileStatement(BrainBuilder& builder, const std::string& text, std::size_t begin, std::size_t end,
                      const expr::Context& context, Writes writes, const Place& place) {
    const std::size_t equals = expr::findUnquoted(std::string_view(text).substr(0, end), begin, '=');
    if (equals == end || equals == begin || text[equals + 1] == '=' ||
        std::string_view("<>!").find(text[equals - 1]) != std::string_view::npos)
        return builder.report({"an assignment is written as: name = value", spanOf(begin, end)}, text, place);
    const bool compound = std::string_view("+-*/").find(text[equals - 1]) != std::string_view::npos;
    const std::size_t nameEnd = equals - (compound ? 1 : 0);
    const expr::Symbol* target = findWritable(builder, text.substr(begin, nameEnd - begin), context, writes,
                                              expr::locate(place, text, spanOf(begin, nameEnd)));
    if (!target)
        return;
    // Blanked and bracketed in place, so that a mistake keeps its column.
    std::string value = text.substr(0, end);
    std::fill_n(value.begin(), compound ? begin : equals + 1, ' ');
    if (compound)
        value.replace(equals, 1, "(") += ')';
    weigh(builder, value, place);
    expr::Context once = context;
    once.mayDraw = true;
    expr::Compiled compiled = expr::compile(value, target->type, builder.brain.scope, once, builder.brain.code);
    if (!compiled.error)
        return addAssignment(builder, *target, compiled.expression);
    compiled.error->span = spanOf(std::clamp<std::size_t>(compiled.error->span.begin, begin, end),
                                  std::clamp<std::size_t>(compiled.error->span.end, begin, end));
    if (compound && compiled.error->span.begin == equals)
        compiled.error->span = spanOf(std::min(text.find_first_not_of(' ', equals + 1), end), end);
    builder.report(*compiled.error, text, place);
}

} // namespace

const expr::Symbol* findWritable(BrainBuilder& builder, std::string_view text, const expr::Context& context,
                                 Writes writes, const Place& place) {
    constexpr std::string_view ownPrefix = "self.";
    text = trim(text);
    const bool own = text.starts_with(ownPrefix);
    const std::string name(text.substr(own ? ownPrefix.size() : 0));
    const expr::Symbols* const tables[] = {own ? nullptr : context.locals, &builder.brain.scope.names};
    for (const expr::Symbols* symbols : tables) {
        if (!symbols || !symbols->contains(name))
            continue;
        const expr::Symbol& symbol = symbols->at(name);
        const runtime::Slot* slot = symbols == context.locals ? nullptr : findNamed(builder.schema.factSlots, name);
        const bool isAttribute = slot && slot->form == runtime::Slot::Form::attribute;
        if (builder.brain.isDirector && writes == Writes::variables &&
            (isAttribute || (symbol.writable && expr::spaceOf(symbol.at) != expr::Space::agent))) {
            builder.report(place, quote(name) + " is not one of the director's own variables, and " + directorsPowers);
            return nullptr;
        }
        if (symbol.writable || (isAttribute && writes == Writes::attributesToo))
            return symbol.type.kind == expr::Type::invalid ? nullptr : &symbol;
        builder.report(place,
                       quote(name) + (isAttribute
                                          ? " is an attribute, which only the game sets; declare a variable to write"
                                          : " cannot be written; only variables and out or inout ports can"));
        return nullptr;
    }
    std::vector<std::string> known;
    for (const expr::Symbols* symbols : tables)
        if (symbols)
            for (const auto& [other, symbol] : *symbols)
                if (symbol.writable)
                    known.push_back(other);
    if (name.find('.') == std::string::npos)
        builder.report(place, noSuch("variable", name, known));
    else if (builder.brain.isDirector)
        builder.report(place, quote(name) + " belongs to another, and " + directorsPowers);
    else
        builder.report(place, quote(name) + " cannot be written: an agent writes only whole values of its own. To pass "
                                            "something to another, use a team's variable, an event or a job");
    return nullptr;
}

void addAssignment(BrainBuilder& builder, const expr::Symbol& target, expr::Expression value) {
    runtime::Assignment assignment{value, expr::indexOf(target.at), target.type.width()};
    if (!target.writable || expr::spaceOf(target.at) != expr::Space::agent) {
        const auto entry = builder.outboxFlags.try_emplace(target.at, builder.brain.cellCount);
        if (entry.second)
            builder.brain.outbox.push_back({builder.takeCells(1 + assignment.width), assignment.width, target.at});
        assignment.flag = entry.first->second;
        assignment.cell = assignment.flag + 1;
    }
    builder.brain.assignments.push_back(assignment);
}

runtime::Range compileAssignments(BrainBuilder& builder, const std::string& text, const expr::Context& context,
                                  Writes writes, const Place& place) {
    const auto first = static_cast<std::uint32_t>(builder.brain.assignments.size());
    if (text.size() > expr::maxExpressionLength) {
        builder.report(place, "the assignments are longer than the limit of " +
                                  std::to_string(expr::maxExpressionLength) + " bytes");
        return {};
    }
    for (std::size_t begin = 0; (begin = text.find_first_not_of(" \t\r\n;", begin)) != std::string::npos;) {
        const std::size_t end = expr::findUnquoted(text, begin, ';');
        compileStatement(builder, text, std::exchange(begin, end), end, context, writes, place);
    }
    return {first, static_cast<std::uint32_t>(builder.brain.assignments.size()) - first};
}

} // namespace nerve::compile
