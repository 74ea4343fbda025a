#include "core/compile/facts.h"

#include "core/base/text.h"
#include "core/expr/machine.h"

#include <algorithm>
#include <functional>

namespace nerve::compile {

using expr::Type;
using runtime::Slot;

Type FactReader::type(const std::string& name, const Place& place) {
    constexpr std::string_view setPrefix = "set of ";
    const std::vector<std::string> plain{"bool", "number", "vector", "entity"};
    constexpr Type::Kind kinds[] = {Type::boolean, Type::number, Type::vector, Type::entity};
    if (const auto found = std::find(plain.begin(), plain.end(), name); found != plain.end())
        return {kinds[found - plain.begin()]};
    const bool isSet = name.starts_with(setPrefix);
    const std::string element = name.substr(isSet ? setPrefix.size() : 0);
    const auto& enumerations = m_schema.scope.enumerations;
    const int index = indexOfNamed(enumerations, element);
    if (index < 0) {
        std::vector<std::string> known = namesOf(enumerations);
        if (!isSet)
            known.insert(known.begin(), plain.begin(), plain.end());
        m_diagnostics.error(place.at("type"), noSuch(isSet ? "enumeration" : "type", element, known));
        return {};
    }
    if (isSet && enumerations[index].members.size() > expr::maxTags) {
        m_diagnostics.error(place.at("type"),
                            "a set can draw on at most " + std::to_string(expr::maxTags) + " members");
        return {};
    }
    return {isSet ? Type::tags : Type::enumeration, static_cast<std::uint32_t>(index)};
}

Constant FactReader::constant(const Json& json, Type type, const Place& place) {
    Constant value = absentConstant;
    if (json.isNull() || type.kind == Type::invalid)
        return value;
    if (json.isText())
        return evaluate(json.asText(), type, place);
    if (json.isArray() && (type.kind == Type::vector || type.kind == Type::tags))
        return list(json, type, place);
    if ((json.isNumber() && type.kind == Type::number) || (json.isBool() && type.kind == Type::boolean))
        value[0] = expr::numberCell(json.asNumber());
    else
        m_diagnostics.error(place, "this is " + std::string(describe(json.kind())) + ", but " +
                                       m_schema.scope.describe(type) + " is needed");
    return value;
}

Constant FactReader::evaluate(const std::string& text, Type type, const Place& place) {
    Constant value = absentConstant;
    if (type.kind == Type::entity || type.kind == Type::enumeration || type.kind == Type::tags) {
        const auto& names = type.kind == Type::entity ? m_entities : m_schema.scope.enumerations[type.id].members;
        if (const auto found = std::find(names.begin(), names.end(), text); found != names.end()) {
            const auto index = static_cast<std::uint64_t>(found - names.begin());
            value[0] = type.kind == Type::enumeration ? expr::numberCell(static_cast<double>(index))
                       : type.kind == Type::tags      ? expr::Cell{std::uint64_t{1} << index}
                                                      : expr::Cell{index};
            return value;
        }
        if (type.kind == Type::entity && text != "none") {
            m_diagnostics.error(place, names.empty() ? "only a scenario can name an entity"
                                                     : noSuch("agent or item", text, names));
            return value;
        }
    }
    expr::Code code;
    const expr::Compiled compiled = expr::compile(text, type, {.enumerations = m_schema.scope.enumerations}, {}, code);
    if (compiled.error) {
        m_diagnostics.error(expr::locate(place, text, compiled.error->span), compiled.error->message);
        return value;
    }
    const std::array<expr::Cell, expr::worldCellCount> world{expr::absent, expr::boolCell(m_schema.tileDistance)};
    expr::Machine machine(code, nullptr, world.data(), nullptr, nullptr);
    std::copy_n(machine.evaluate(compiled.expression), type.width(), value.begin());
    return value;
}

Constant FactReader::list(const Json& json, Type type, const Place& place) {
    if (type.kind == Type::tags) {
        Constant set{expr::Cell{0}};
        for (const Json& member : json.items())
            set[0].bits |= constant(member, type, place)[0].bits;
        return set;
    }
    Constant vector{};
    const auto& items = json.items();
    if (items.size() < 2 || items.size() > 3 ||
        !std::all_of(items.begin(), items.end(), std::mem_fn(&Json::isNumber))) {
        m_diagnostics.error(place, "a vector is a list of two or three numbers");
        return absentConstant;
    }
    for (std::size_t i = 0; i < items.size(); ++i)
        vector[i] = expr::numberCell(items[i].asNumber());
    return vector;
}

bool FactReader::isObject(const Json& json, const Place& place) {
    if (!json.isObject() && !json.isNull())
        m_diagnostics.error(place,
                            "this needs an object of names and values, not " + std::string(describe(json.kind())));
    return json.isObject();
}

int FactReader::findSlot(const std::string& prefix, const std::string& name, bool parameter, const Place& place) {
    const auto fits = [&](const Slot& slot) {
        // The parameters that hold the bindings of slots have a space in their names.
        return (slot.form == Slot::Form::parameter) == parameter && slot.name.find(' ') == std::string::npos &&
               (slot.form == Slot::Form::field) == !prefix.empty() && slot.name.starts_with(prefix);
    };
    if (const int index = indexOfNamed(m_schema.factSlots, prefix + name);
        index >= 0 && fits(m_schema.factSlots[index]))
        return index;
    std::vector<std::string> known;
    for (const Slot& slot : m_schema.factSlots)
        if (fits(slot))
            known.push_back(slot.name.substr(prefix.size()));
    m_diagnostics.error(place, noSuch(parameter ? "parameter" : prefix.empty() ? "attribute" : "field", name, known));
    return -1;
}

void FactReader::facts(const Json& object, const Place& place, std::vector<Fact>& out) {
    if (!isObject(object, place.at("facts")))
        return;
    for (std::size_t i = 0; i < object.size(); ++i) {
        const Place here = place.at("facts." + object.keys()[i]);
        const int found = findSlot({}, object.keys()[i], false, here);
        if (found < 0)
            continue;
        const auto slot = static_cast<std::uint32_t>(found);
        if (m_schema.factSlots[slot].space != expr::Space::agent && place.section == "kind")
            m_diagnostics.error(here, "this variable is shared, so a kind cannot set it; give it a default");
        else if (m_schema.factSlots[slot].form == Slot::Form::table)
            rows(object.items()[i], slot, here, out);
        else
            out.push_back({slot, 0, constant(object.items()[i], m_schema.factSlots[slot].type, here)});
    }
}

void FactReader::rows(const Json& json, std::uint32_t slot, const Place& place, std::vector<Fact>& out) {
    const runtime::Table& table = m_schema.tables[m_schema.factSlots[slot].table];
    if (!json.isArray())
        return m_diagnostics.error(place, "a table is a list of rows, not " + std::string(describe(json.kind())));
    if (json.size() > table.capacity)
        return m_diagnostics.error(place, "there are " + std::to_string(json.size()) + " rows, but the capacity of " +
                                              quote(table.name) + " is " + std::to_string(table.capacity));
    // Emptied first, so that the rows start from their defaults, not from the kind's rows.
    out.push_back({slot, 0, {expr::numberCell(0)}});
    out.push_back({slot, 0, {expr::numberCell(static_cast<double>(json.size()))}});
    for (std::uint32_t row = 0; row < json.size(); ++row) {
        const Json& fields = json.items()[row];
        const std::string path = place.field + "[" + std::to_string(row + 1) + "]";
        if (!isObject(fields, place.at(path)))
            continue;
        for (std::size_t i = 0; i < fields.size(); ++i) {
            const Place here = place.at(path + "." + fields.keys()[i]);
            if (const int field = findSlot(table.name + ".", fields.keys()[i], false, here); field >= 0)
                out.push_back({static_cast<std::uint32_t>(field), row,
                               constant(fields.items()[i], m_schema.factSlots[field].type, here)});
        }
    }
}

void FactReader::parameters(const Json& object, const Project& project, const Place& place, std::vector<Fact>& out) {
    if (!isObject(object, place.at("parameters")))
        return;
    for (std::size_t i = 0; i < object.size(); ++i) {
        const std::string& name = object.keys()[i];
        const Place here = place.at(place.item.empty() ? name : "parameters." + name);
        if (const int slot = findSlot({}, name, true, here); slot >= 0) {
            out.push_back({static_cast<std::uint32_t>(slot), 0,
                           constant(object.items()[i], m_schema.factSlots[slot].type, here)});
            checkRange(*findNamed(project.parameters, name), out.back().value, here, m_diagnostics);
        }
    }
}

void checkRange(const Parameter& parameter, const Constant& value, const Place& place, Diagnostics& diagnostics) {
    const double number = value[0].number();
    if (parameter.min && number < *parameter.min)
        diagnostics.warning(place, formatNumber(number) + " is below the parameter's least value, " +
                                       formatNumber(*parameter.min));
    if (parameter.max && number > *parameter.max)
        diagnostics.warning(place, formatNumber(number) + " is above the parameter's greatest value, " +
                                       formatNumber(*parameter.max));
}

} // namespace nerve::compile
