#include "core/exchange/btcpp_export/expressions.h"

#include "core/base/text.h"
#include "core/expr/lexer.h"

#include <fmt/format.h>

#include <algorithm>

namespace nerve::btcpp_export {
namespace {

using expr::Syntax;
using expr::Type;
using Form = Syntax::Form;

// The project compiles, so this fails only for text that was put together here and is past the parser's limits. It is
// then a name that nobody knows, and left to the game.
Syntax syntaxOf(const std::string& text) {
    expr::Parsed parsed = expr::parse(text);
    if (parsed.error)
        return {.form = Form::name, .span = {0, static_cast<std::uint32_t>(text.size())}};
    return std::move(parsed.syntax);
}

// In braces, text would be taken for a key.
bool fitsInPort(const Term& term) {
    return term.constant && !trim(*term.constant).starts_with('{');
}

bool callsAny(const Syntax& syntax, const std::vector<expr::Signature>& queries) {
    return (syntax.form == Form::call && findNamed(queries, syntax.text)) ||
           std::any_of(syntax.operands.begin(), syntax.operands.end(),
                       [&](const Syntax& operand) { return callsAny(operand, queries); });
}

void addStatement(std::vector<Element>& steps, const std::string& statement) {
    if (!steps.empty() && steps.back().tag == "Script")
        steps.back().attributes[0].second += "; " + statement;
    else
        steps.push_back(script(statement));
}

} // namespace

// A span leaves out the brackets around its first and last operands.
std::string Expressions::Part::text() const {
    std::string text = whole.substr(syntax.span.begin, syntax.span.end - syntax.span.begin);
    std::vector<expr::Token> tokens;
    expr::tokenize(text, tokens);
    int open = 0;
    int least = 0;
    for (const expr::Token& token : tokens) {
        if (token.kind == expr::Token::Kind::symbol)
            open += token.text == "(" ? 1 : token.text == ")" ? -1 : 0;
        least = std::min(least, open);
    }
    return std::string(-least, '(') + text + std::string(open - least, ')');
}

Expressions::Expressions(Shared& shared, Blackboard& blackboard)
    : m_shared(shared), m_blackboard(blackboard), m_scripts(blackboard, shared.schema.scope, shared.absences) {}

std::optional<Term> Expressions::scriptTest(const std::string& text) {
    return m_scripts.write(syntaxOf(text), {Type::boolean});
}

Element Expressions::test(const std::string& text, const Place& place) {
    return test(Part{text, syntaxOf(text), place});
}

bool Expressions::asksCondition(const Syntax& syntax) const {
    if (syntax.is(Form::binary, "and") || syntax.is(Form::binary, "or") || syntax.is(Form::unary, "not"))
        return std::any_of(syntax.operands.begin(), syntax.operands.end(),
                           [&](const Syntax& operand) { return asksCondition(operand); });
    return syntax.form == Form::call && m_shared.model.condition(syntax.text);
}

Element Expressions::test(const Part& part) {
    const Syntax& syntax = part.syntax;
    if (const std::optional<Term> term = m_scripts.write(syntax, {Type::boolean}))
        return {"ScriptCondition", {{"code", term->text}}};
    if (syntax.is(Form::unary, "not"))
        return parentOf("Inverter", listOf(test(part.operand(0))));
    if (!asksCondition(syntax))
        return leftToGame(part, nullptr);
    if (syntax.form == Form::call)
        return query(*m_shared.model.condition(syntax.text), part);
    Element first = test(part.operand(0));
    const char* tag = syntax.text == "and" ? "Sequence" : "Fallback";
    if (!part.syntax.operands[0].is(Form::binary, syntax.text) || first.tag != tag)
        first = parentOf(tag, listOf(std::move(first)));
    first.children.push_back(test(part.operand(1)));
    return first;
}

Element Expressions::query(const Leaf& leaf, const Part& part) {
    if (findNamed(m_shared.project.vocabulary.queries, part.syntax.text)->cache)
        m_shared.diagnostics.warning(Place{"query", part.syntax.text}.at("cache"),
                                     "BehaviorTree.CPP keeps no answers, so it asks each time");
    Element node{leaf.id};
    std::vector<Element> steps;
    for (std::size_t i = 0; i < leaf.inputs.size(); ++i) {
        const Port& port = leaf.inputs[i];
        connect(node, port.id,
                i < part.syntax.operands.size() ? value(part.operand(i), port.type, leaf.id + "_" + port.id, steps)
                                                : Value{.literal = port.initial});
    }
    return prepared(std::move(steps), std::move(node));
}

void Expressions::collectKeys(const Syntax& syntax, std::vector<Key*>& keys) {
    if (Key* key = m_scripts.keyIn(syntax, {})) {
        // The game has its attributes already.
        if (!key->isAttribute && std::find(keys.begin(), keys.end(), key) == keys.end())
            keys.push_back(key);
        return;
    }
    for (const Syntax& operand : syntax.operands)
        collectKeys(operand, keys);
}

// A condition, or with a result an action that computes it.
Element Expressions::leftToGame(const Part& part, const Key* result) {
    const std::string text = part.text();
    Element node;
    std::vector<Element> ports;
    NamePool ids = NamePool::forPorts();
    const auto addPort = [&](const char* direction, const std::string& name, const Key& key) {
        const Port port{name, ids.take(name), key.type};
        ports.push_back(portElement(direction, port, {}));
        node.add(port.id, "{" + m_blackboard.spell(key) + "}");
    };
    if (result)
        addPort("out", "result", *result);
    std::vector<Key*> keys;
    collectKeys(part.syntax, keys);
    for (Key* key : keys) {
        key->passed = true;
        addPort("in", key->name, *key);
    }
    node.tag = m_shared.model.declare(
        result ? "Action" : "Condition", (result ? "Compute_" : "Test_") + wordsOf(text),
        (result ? "Writes this to result, and succeeds at once: " : "Succeeds if this is true: ") + text,
        std::move(ports));
    m_shared.diagnostics.warning(
        part.place, fmt::format("BehaviorTree.CPP's scripts cannot say {}; the game must implement the {} {}",
                                quote(text), result ? "action" : "condition", node.tag));
    return node;
}

bool Expressions::asksQuery(const std::string& text) const {
    return callsAny(syntaxOf(text), m_shared.schema.scope.queries);
}

Literal Expressions::constant(const std::string& text, Type type) {
    const std::optional<Term> term = m_scripts.write(syntaxOf(text), type);
    return term && fitsInPort(*term) ? term->constant : std::nullopt;
}

Value Expressions::value(const std::string& text, Type type, const std::string& wish, const Place& place,
                         std::vector<Element>& steps) {
    return value(Part{text, syntaxOf(text), place}, type, wish, steps);
}

Value Expressions::value(const Part& part, Type type, const std::string& wish, std::vector<Element>& steps) {
    if (part.syntax.is(Form::name, "none"))
        return {.mayBeAbsent = true};
    if (Key* key = m_scripts.keyIn(part.syntax, type))
        return {key, {}, m_shared.absences.has(*key)};
    const std::optional<Term> term = m_scripts.write(part.syntax, type);
    if (term && fitsInPort(*term))
        return {.literal = term->constant};
    if (!term && (type.kind == Type::vector || type.kind == Type::tags || part.syntax.form == Form::quoted))
        if (Literal constant = literalOf(Json(part.text()), type, m_shared.schema))
            return {.literal = std::move(constant)};
    Key& carrier = m_blackboard.temporary(wish, type);
    if (term)
        addStatement(steps, carrier.id + " := " + term->text);
    else
        steps.push_back(leftToGame(part, &carrier));
    return {&carrier, {}, !term || term->mayBeAbsent};
}

std::string Expressions::wholeNumber(const std::string& text, double scale, const std::string& wish, const Place& place,
                                     std::vector<Element>& steps) {
    const Syntax syntax = syntaxOf(text);
    std::optional<Term> term = m_scripts.write(syntax, {Type::number});
    if (!term) {
        const Key& computed = m_blackboard.temporary(wish, {Type::number});
        steps.push_back(leftToGame({text, syntax, place}, &computed));
        term = Term{computed.id};
    }
    const Key& carrier = m_blackboard.temporary(wish, {});
    addStatement(steps, carrier.id + " := " +
                            (scale == 1 ? term->text : term->atLeast(Term::product) + " * " + realText(scale)));
    return "{" + carrier.id + "}";
}

void Expressions::connect(Element& node, const std::string& port, const Value& value) {
    if (value.key) {
        value.key->passed = true;
        node.add(port, "{" + m_blackboard.spell(*value.key) + "}");
    } else if (value.literal) {
        node.attributes.emplace_back(port, *value.literal);
    }
}

Key* Expressions::target(const std::string& text) {
    Key* key = m_scripts.keyIn(syntaxOf(text), {});
    if (key)
        key->written = true;
    return key;
}

Expressions::Assignment Expressions::readAssignment(const std::string& statement) {
    const std::size_t equals = expr::findUnquoted(statement, 0, '=');
    const bool compound = std::string_view("+-*/").find(statement[equals - 1]) != std::string_view::npos;
    const std::string name(trim(statement.substr(0, equals - (compound ? 1 : 0))));
    Assignment assignment{target(name), std::string(trim(statement.substr(equals + 1)))};
    if (compound)
        assignment.value = fmt::format("{} {} ({})", name, statement[equals - 1], assignment.value);
    const std::optional<Term> term = m_scripts.write(syntaxOf(assignment.value), assignment.key->type);
    if (!term || term->mayBeAbsent)
        m_shared.absences.add(*assignment.key);
    if (term)
        assignment.script = m_blackboard.spell(*assignment.key) + " := " + term->text;
    return assignment;
}

std::vector<Expressions::Assignment> Expressions::readAssignments(const std::string& text) {
    std::vector<Assignment> list;
    for (std::size_t begin = 0; (begin = text.find_first_not_of(" \t\r\n;", begin)) != std::string::npos;) {
        const std::size_t end = expr::findUnquoted(text, begin, ';');
        list.push_back(readAssignment(text.substr(begin, end - begin)));
        begin = end;
    }
    return list;
}

std::vector<Element> Expressions::assignments(const std::string& text, const Place& place) {
    std::vector<Element> steps;
    for (const Assignment& each : readAssignments(text)) {
        if (each.script)
            addStatement(steps, *each.script);
        else
            steps.push_back(leftToGame({each.value, syntaxOf(each.value), place}, each.key));
    }
    return steps;
}

std::optional<std::string> Expressions::scriptAssignments(const std::string& text) {
    std::vector<std::string> statements;
    for (const Assignment& each : readAssignments(text)) {
        if (!each.script)
            return std::nullopt;
        statements.push_back(*each.script);
    }
    return join(statements, "; ");
}

} // namespace nerve::btcpp_export
