#include "core/exchange/btcpp/types.h"

#include "core/base/text.h"

#include <algorithm>

namespace nerve::btcpp {
namespace {

// A member cannot be empty, and an expression cannot quote one that has both kinds of quote.
std::string memberFor(std::string text) {
    if (text.empty())
        return "(empty)";
    if (text.find('\'') != std::string::npos)
        for (std::size_t at = 0; (at = text.find('"', at)) != std::string::npos;)
            text.replace(at, 1, "”");
    return text;
}

} // namespace

std::optional<bool> boolIn(std::string_view literal) {
    literal = trim(literal);
    if (literal == "true" || literal == "True" || literal == "TRUE" || literal == "1")
        return true;
    if (literal == "false" || literal == "False" || literal == "FALSE" || literal == "0")
        return false;
    return std::nullopt;
}

std::optional<double> numberIn(std::string_view literal) {
    if (const std::optional<bool> truth = boolIn(literal))
        return *truth ? 1 : 0;
    return parseNumber(trim(literal));
}

Sort sortOfLiteral(std::string_view literal) {
    if (boolIn(literal))
        return trim(literal).size() == 1 ? Sort::bit : Sort::boolean;
    return numberIn(literal) ? Sort::number : Sort::text;
}

Sort sortOfCppType(std::string_view type) {
    type = trim(type);
    if (type.starts_with("std::"))
        type.remove_prefix(5);
    if (type.empty() || type == "BT::Any" || type == "BT::AnyTypeAllowed" || type == "Undefined")
        return Sort::unknown;
    if (type == "bool")
        return Sort::boolean;
    if (type == "string" || type.starts_with("basic_string") || type.starts_with("__cxx11::basic_string"))
        return Sort::text;
    for (const std::string_view start : {"int", "uint", "unsigned", "long", "short", "float", "double", "size_t"})
        if (type.starts_with(start) && type.find("::") == std::string_view::npos)
            return Sort::number;
    return type.starts_with("chrono::") ? Sort::number : Sort::opaque;
}

std::string typeName(Sort sort) {
    return sort == Sort::text ? "Text" : sort == Sort::boolean ? "bool" : sort == Sort::opaque ? "entity" : "number";
}

std::string_view describe(Sort sort) {
    return sort == Sort::text      ? "text"
           : sort == Sort::boolean ? "a bool"
           : sort == Sort::opaque  ? "an object"
                                   : "a number";
}

Types::Slot Types::add() {
    m_slots.push_back({m_slots.size()});
    return m_slots.size() - 1;
}

void Types::hint(Slot slot, Sort sort) {
    Evidence& evidence = m_slots[slot];
    if (sort == Sort::text)
        evidence.mayBeText = true;
    else
        evidence.sort = std::max(evidence.sort, sort);
}

void Types::require(Slot slot, Sort sort) {
    hint(slot, sort);
    m_slots[slot].mustBeText |= sort == Sort::text;
    m_slots[slot].mustNotBeText |= sort > Sort::opaque && sort != Sort::text;
}

Types::Slot Types::leaderOf(Slot slot) {
    while (m_slots[slot].leader != slot)
        slot = m_slots[slot].leader = m_slots[m_slots[slot].leader].leader;
    return slot;
}

void Types::solve() {
    for (const auto& links : m_links) {
        for (const auto& [first, second] : links) {
            Evidence& a = m_slots[leaderOf(first)];
            Evidence& b = m_slots[leaderOf(second)];
            if ((a.mustBeText && !b.mustBeText && b.mustNotBeText) ||
                (b.mustBeText && !a.mustBeText && a.mustNotBeText))
                continue;
            b.leader = a.leader;
            a.sort = std::max(a.sort, b.sort);
            a.mayBeText |= b.mayBeText;
            a.mustBeText |= b.mustBeText;
            a.mustNotBeText |= b.mustNotBeText;
            a.computed |= b.computed;
        }
    }
    m_solved = true;
}

Sort Types::sortOf(Slot slot) {
    const Evidence& evidence = m_slots[leaderOf(slot)];
    if (evidence.mustBeText || (evidence.mayBeText && !evidence.mustNotBeText)) {
        m_usesText = true;
        return Sort::text;
    }
    return evidence.sort == Sort::opaque || evidence.sort == Sort::boolean ? evidence.sort : Sort::number;
}

std::optional<Json> Types::constant(const std::string& literal, Sort sort) {
    if (sort == Sort::text)
        return Json(*m_members.insert(memberFor(literal)).first);
    const std::optional<double> number = numberIn(literal);
    if (!number || sort == Sort::opaque)
        return std::nullopt;
    return sort == Sort::boolean ? Json(*number != 0) : Json(*number);
}

std::optional<std::string> Types::expression(const std::string& literal, Sort sort) {
    const std::optional<Json> value = constant(literal, sort);
    if (!value)
        return std::nullopt;
    if (sort != Sort::text)
        return settingText(*value);
    const char mark = value->asText().find('\'') == std::string::npos ? '\'' : '"';
    return mark + value->asText() + mark;
}

std::optional<Enumeration> Types::enumeration() const {
    if (!m_usesText && m_members.empty())
        return std::nullopt;
    return Enumeration{typeName(Sort::text), {m_members.begin(), m_members.end()}, "Every text of the imported trees."};
}

} // namespace nerve::btcpp
