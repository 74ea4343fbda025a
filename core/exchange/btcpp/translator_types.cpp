// The translator's first walk: what scripts tell of the types of keys.
#include "core/base/text.h"
#include "core/exchange/btcpp/translator.h"

#include <algorithm>
#include <cmath>

namespace nerve::btcpp {
namespace {

bool isCapitals(const std::string& name) {
    return name.size() > 1 && name[0] >= 'A' && name[0] <= 'Z' &&
           name.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") == std::string::npos;
}

} // namespace

Translator::Translator(const Document& document, Types& types, Blackboards& blackboards, Diagnostics& diagnostics)
    : m_types(types), m_blackboards(blackboards), m_diagnostics(diagnostics) {
    const auto note = [&](const std::string& key) { m_knownKeys.insert(key.substr(key.starts_with('@') ? 1 : 0)); };
    const auto noteKeys = [&](const Element& element, const Property& attribute) {
        note(attribute.name == "output_key" ? attribute.value : keyIn(attribute.value, attribute.name));
        if (element.callee >= 0)
            note(attribute.name);
        if (attribute.value.find('=') == std::string::npos)
            return;
        try {
            for (const Syntax& statement : parseScript(attribute.value))
                if (statement.form == Syntax::assignment)
                    note(statement.operands[0].spelling);
        } catch (const NoEqual&) {
            // It is no script, or is reported when its node is translated.
        }
    };
    for (const Tree& tree : document.trees)
        forEachElement(tree.roots, [&](const Element& element) {
            for (const Property& attribute : element.attributes)
                noteKeys(element, attribute);
        });
}

void Translator::enter(int tree, const Place& place) {
    m_tree = tree;
    m_place = place;
}

std::vector<Syntax> Translator::parse(const std::string& script) {
    std::vector<Syntax> statements = parseScript(script);
    for (Syntax& statement : statements)
        findEnumerators(statement);
    return statements;
}

// The C++ registers enumerators, so the file does not tell them from keys. These are the likely ones.
void Translator::findEnumerators(Syntax& syntax) {
    for (Syntax& operand : syntax.operands)
        findEnumerators(operand);
    const bool pairs = (syntax.form == Syntax::assignment && syntax.spelling == "=") ||
                       (syntax.form == Syntax::chain && (syntax.spelling == "==" || syntax.spelling == "!="));
    const auto isEnumerator = [&](const Syntax& operand) {
        return operand.form == Syntax::key && isCapitals(operand.spelling) && !m_knownKeys.contains(operand.spelling);
    };
    for (std::size_t side = 0; pairs && side < 2; ++side) {
        Syntax& operand = syntax.operands[side];
        if (const Syntax& other = syntax.operands[1 - side];
            isEnumerator(operand) && other.form == Syntax::key && !isEnumerator(other)) {
            operand.form = Syntax::text;
            m_diagnostics.warning(m_place, "nothing writes " + quote(operand.spelling) +
                                               ", so it is taken for an enumerator, and becomes a member of Text");
        }
    }
}

Types::Slot Translator::infer(const Syntax& syntax) {
    if (syntax.form == Syntax::key)
        return m_blackboards.read(m_tree, syntax.spelling).slot;
    if (!syntax.isLiteral())
        return inferOperation(syntax);
    const Types::Slot slot = m_types.add();
    const double number = numberIn(syntax.spelling).value_or(0);
    m_hasFractions |= number != std::floor(number);
    if (syntax.form == Syntax::untyped)
        m_types.hint(slot, sortOfLiteral(syntax.spelling));
    else
        m_types.require(slot, syntax.form == Syntax::text ? Sort::text : sortOfLiteral(syntax.spelling));
    return slot;
}

Types::Slot Translator::inferOperation(const Syntax& syntax) {
    const std::vector<Syntax>& operands = syntax.operands;
    const std::string& symbol = syntax.spelling;
    const Types::Slot result = m_types.add();
    if (syntax.form == Syntax::chain) {
        Types::Slot left = infer(operands[0]);
        for (std::size_t i = 1; i < operands.size(); ++i) {
            const Types::Slot right = infer(operands[i]);
            inferComparison({operands[i - 1], left}, syntax.links[i - 1], {operands[i], right});
            left = right;
        }
        m_types.require(result, Sort::boolean);
    } else if (syntax.form == Syntax::choice) {
        m_types.hint(infer(operands[0]), Sort::boolean);
        m_types.link(result, infer(operands[1]));
        m_types.link(result, infer(operands[2]));
    } else if (symbol == "..") {
        for (const Syntax& operand : operands)
            infer(operand);
        m_types.require(result, Sort::text);
    } else if (symbol == "+" || symbol == "|" || symbol == "&" || symbol == "^") {
        // These give what they are given: + joins text too, and the others work on bools.
        for (const Syntax& operand : operands)
            m_types.link(result, infer(operand));
        if (symbol == "+") {
            m_types.hint(result, Sort::number);
            m_types.markComputed(result);
        }
    } else {
        const bool logical = symbol == "!" || symbol == "&&" || symbol == "||";
        for (const Syntax& operand : operands)
            m_types.require(infer(operand), logical ? Sort::boolean : Sort::number);
        m_types.require(result, logical ? Sort::boolean : Sort::number);
        if (!logical)
            m_types.markComputed(result);
        m_hasFractions |= symbol == "/";
    }
    return result;
}

void Translator::inferComparison(Operand left, const std::string& link, Operand right) {
    const bool orders = link != "==" && link != "!=";
    for (const auto& [one, other] : {std::pair(left, right), std::pair(right, left)}) {
        const Sort compared = other.syntax.isLiteral() ? sortOfLiteral(other.syntax.spelling) : Sort::unknown;
        if (orders && compared != Sort::text)
            m_types.require(one.slot, Sort::number);
        else
            m_types.hint(one.slot, compared);
    }
    if (!left.syntax.isLiteral() && !right.syntax.isLiteral())
        m_types.link(left.slot, right.slot);
}

void Translator::inferAssignment(const Syntax& syntax) {
    const Types::Slot target = m_blackboards.write(m_tree, syntax.operands[0].spelling).slot;
    m_types.link(target, infer(syntax.operands[1]));
    if (syntax.spelling != "=") {
        m_types.hint(target, Sort::number);
        m_types.markComputed(target);
    }
    m_hasFractions |= syntax.spelling == "/=";
}

} // namespace nerve::btcpp
