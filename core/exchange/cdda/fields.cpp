#include "core/exchange/cdda/fields.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace nerve::cdda {

void wrongKind(const Json& value, std::string_view key, std::string_view needed) {
    throw Fault{value.line, fmt::format("{} is {}, but must be {}", quote(key), describe(value.kind()), needed)};
}

double numberOf(const Json& value, std::string_view key, double least) {
    if (!value.isNumber())
        wrongKind(value, key, "a number");
    if (value.asNumber() < least || value.asNumber() > largestNumber)
        throw Fault{value.line,
                    fmt::format("{} is {}, but must be from {} to {}", quote(key), formatNumber(value.asNumber()),
                                formatNumber(least), formatNumber(largestNumber))};
    return value.asNumber();
}

std::string_view nameOf(const Json& value, std::string_view key) {
    if (!value.isText())
        wrongKind(value, key, "text");
    const std::string& name = value.asText();
    if (name.empty() || name.size() > maxNameBytes ||
        std::any_of(name.begin(), name.end(), [](unsigned char c) { return c < ' '; }))
        throw Fault{value.line,
                    fmt::format("{} must have 1 to {} bytes, and no control characters", quote(key), maxNameBytes)};
    return name;
}

const Json& objectOf(const Json& value, std::string_view key) {
    if (!value.isObject() && !value.isNull())
        wrongKind(value, key, "an object");
    return value;
}

void checkListed(std::size_t count, const Json& value, std::string_view key) {
    if (count > maxListed)
        throw Fault{value.line, fmt::format("{} has more entries than the limit of {}", quote(key), maxListed)};
}

std::vector<const Json*> listOf(const Json& value) {
    if (!value.isArray() && !value.isNull())
        return {&value};
    std::vector<const Json*> list;
    for (const Json& item : value.items())
        list.push_back(&item);
    return list;
}

void inheritNumber(const Json& definition, std::string_view key, double& value, double least) {
    if (const Json* step = definition["relative"].find(key))
        value += numberOf(*step, key);
    else if (const Json* factor = definition["proportional"].find(key))
        value = std::trunc(value * numberOf(*factor, key, 0));
    else if (const Json* plain = definition.find(key))
        value = numberOf(*plain, key, least);
    else
        return;
    value = std::clamp(value, least, largestNumber);
}

Damage::Units Damage::read(const Json& value, std::string_view key, double missingAmount) {
    if (value.isNumber())
        return {{"", {numberOf(value, key)}}};
    Units units;
    for (const Json* part : listOf(value.find("values") ? value["values"] : value)) {
        if (!part->isObject())
            wrongKind(*part, key, "a number, an object or a list of objects");
        const Json* type = part->find("damage_type");
        if (!type)
            throw Fault{part->line, quote(key) + " needs a 'damage_type' and an 'amount'"};
        Unit& unit = units[nameOf(*type, "damage_type")];
        const Json* amount = part->find("amount");
        unit.amount += amount ? numberOf(*amount, "amount") : missingAmount;
        for (const char* name : {"damage_multiplier", "constant_damage_multiplier"})
            if (const Json* factor = part->find(name))
                unit.multiplier = std::min(unit.multiplier * numberOf(*factor, name, 0), largestNumber);
    }
    return units;
}

void Damage::inherit(const Json& definition, std::string_view key) {
    const Json* step = definition["relative"].find(key);
    const Json* factor = definition["proportional"].find(key);
    if (const Json* plain = definition.find(key)) {
        m_units = read(*plain, key, 0);
    } else if (step && step->isNumber()) {
        for (auto& entry : m_units)
            entry.second.amount += numberOf(*step, key);
    } else if (step) {
        for (const auto& [type, unit] : read(*step, key, 0))
            m_units[type].amount += unit.amount;
    } else if (factor && factor->isNumber()) {
        for (auto& entry : m_units)
            entry.second.amount *= numberOf(*factor, key, 0);
    } else if (factor) {
        for (const auto& [type, unit] : read(*factor, key, 1))
            if (const auto same = m_units.find(type); same != m_units.end())
                same->second.amount *= unit.amount;
    }
    checkListed(m_units.size(), definition, key);
    for (auto& entry : m_units)
        entry.second.amount = std::clamp(entry.second.amount, -largestNumber, largestNumber);
}

double Damage::amountOf(std::string_view type) const {
    const auto found = m_units.find(type);
    return found == m_units.end() ? 0 : found->second.amount;
}

double Damage::total() const {
    double sum = 0;
    for (const auto& entry : m_units)
        sum += entry.second.amount * entry.second.multiplier;
    return sum;
}

} // namespace nerve::cdda
