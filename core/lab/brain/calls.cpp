#include "core/lab/brain/calls.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <cmath>

namespace nerve::lab::brain {
namespace {

// So that a test can spell out a computed argument.
bool isNear(double a, double b) {
    return std::abs(a - b) <= 1e-6;
}

bool isSame(const NerveValue& a, const NerveValue& b) {
    if (a.type != b.type)
        return false;
    switch (a.type) {
    case NERVE_BOOL:
        return a.as.boolean == b.as.boolean;
    case NERVE_NUMBER:
        return isNear(a.as.number, b.as.number);
    case NERVE_MEMBER:
        return a.as.member == b.as.member;
    case NERVE_TAGS:
        return a.as.tags == b.as.tags;
    case NERVE_VECTOR:
        return isNear(a.as.vector.x, b.as.vector.x) && isNear(a.as.vector.y, b.as.vector.y) &&
               isNear(a.as.vector.z, b.as.vector.z);
    case NERVE_ENTITY:
        return a.as.entity == b.as.entity;
    default:
        return true;
    }
}

} // namespace

bool CallPattern::fits(std::string_view name, std::span<const NerveValue> values) const {
    if (name != signature->name)
        return false;
    for (std::size_t i = 0; i < arguments.size(); ++i)
        if (arguments[i] && (i >= values.size() || !isSame(*arguments[i], values[i])))
            return false;
    return true;
}

std::string Wording::value(const NerveValue& value) const {
    switch (value.type) {
    case NERVE_BOOL:
        return value.as.boolean ? "true" : "false";
    case NERVE_NUMBER:
        return formatNumber(value.as.number);
    case NERVE_MEMBER:
        return schema->scope.enumerations[value.enumeration].members[value.as.member];
    case NERVE_TAGS: {
        const std::vector<std::string>& members = schema->scope.enumerations[value.enumeration].members;
        std::vector<std::string> present;
        for (std::size_t i = 0; i < members.size(); ++i)
            if ((value.as.tags >> i & 1U) != 0)
                present.push_back(members[i]);
        return "[" + join(present, ", ") + "]";
    }
    case NERVE_VECTOR:
        return fmt::format("[{}, {}, {}]", formatNumber(value.as.vector.x), formatNumber(value.as.vector.y),
                           formatNumber(value.as.vector.z));
    case NERVE_ENTITY:
        return value.as.entity < entities.size() ? entities[value.as.entity] : fmt::format("#{}", value.as.entity);
    default:
        return "none";
    }
}

std::string Wording::call(const CallPattern& pattern) const {
    std::vector<std::string> given;
    for (std::size_t i = 0; i < pattern.arguments.size(); ++i)
        if (pattern.arguments[i])
            given.push_back(pattern.signature->parameters[i].name + ": " + value(*pattern.arguments[i]));
    return pattern.signature->name + (given.empty() ? "" : "(" + join(given, ", ") + ")");
}

std::string Wording::call(const expr::Signature& signature, std::span<const NerveValue> values) const {
    return call(CallPattern{&signature, {values.begin(), values.end()}});
}

} // namespace nerve::lab::brain
