#include "core/api/values.h"

#include "core/api/objects.h"
#include "core/base/text.h"

#include <algorithm>

using nerve::expr::Cell;
using nerve::expr::numberCell;
using nerve::expr::Type;

namespace nerve::api {

NerveType typeOf(Type type) {
    switch (type.kind) {
    case Type::boolean:
        return NERVE_BOOL;
    case Type::number:
    case Type::table:
        return NERVE_NUMBER;
    case Type::enumeration:
        return NERVE_MEMBER;
    case Type::tags:
        return NERVE_TAGS;
    case Type::vector:
        return NERVE_VECTOR;
    case Type::entity:
        return NERVE_ENTITY;
    default:
        return NERVE_ABSENT;
    }
}

NerveValue toValue(Type type, const Cell* cells) {
    NerveValue value{};
    if (!cells->exists())
        return value;
    switch (type.kind) {
    case Type::boolean:
        value.type = NERVE_BOOL;
        value.as.boolean = cells->isTrue();
        break;
    case Type::number:
    case Type::table:
        value.type = NERVE_NUMBER;
        value.as.number = cells->number();
        break;
    case Type::enumeration:
        value.type = NERVE_MEMBER;
        value.enumeration = type.id;
        value.as.member = static_cast<std::uint32_t>(cells->number());
        break;
    case Type::tags:
        value.type = NERVE_TAGS;
        value.enumeration = type.id;
        value.as.tags = cells->bits;
        break;
    case Type::entity:
        value.type = NERVE_ENTITY;
        value.as.entity = cells->bits;
        break;
    case Type::vector:
        value.type = NERVE_VECTOR;
        value.as.vector = {cells[0].number(), cells[1].number(), cells[2].number()};
        break;
    default:
        break;
    }
    return value;
}

NerveStatus toCells(const expr::Scope& scope, Type type, const NerveValue& value, Cell* cells) {
    cells[0] = expr::absent;
    if (type.kind == Type::vector)
        cells[1] = cells[2] = expr::absent;
    if (value.type == NERVE_ABSENT)
        return NERVE_OK;
    if (value.type != typeOf(type))
        return NERVE_ERROR_TYPE;
    if (value.type == NERVE_MEMBER || value.type == NERVE_TAGS) {
        const std::size_t members = scope.enumerations[type.id].members.size();
        if (value.enumeration != type.id && (value.type == NERVE_MEMBER || value.as.tags != 0))
            return NERVE_ERROR_TYPE;
        if (value.type == NERVE_MEMBER ? value.as.member >= members : value.as.tags >> members != 0)
            return NERVE_ERROR_RANGE;
        *cells = value.type == NERVE_MEMBER ? numberCell(value.as.member) : Cell{value.as.tags};
    } else if (value.type == NERVE_VECTOR) {
        expr::storeVector(cells, value.as.vector.x, value.as.vector.y, value.as.vector.z);
    } else {
        *cells = value.type == NERVE_BOOL     ? expr::boolCell(value.as.boolean)
                 : value.type == NERVE_NUMBER ? numberCell(value.as.number)
                                              : Cell{value.as.entity};
    }
    return NERVE_OK;
}

NerveStatus packEvent(const runtime::Schema& schema, NerveEvent event, const NerveValue* arguments, std::size_t count,
                      PackedArguments& cells) {
    const runtime::EventPlace* place = itemOf(schema.events, event);
    return place ? pack(schema.scope, place->signature, arguments, count, cells.data()) : NERVE_ERROR_ARGUMENT;
}

NerveStatus pack(const expr::Scope& scope, const expr::Signature& signature, const NerveValue* arguments,
                 std::size_t count, Cell* next) {
    if (count > signature.parameters.size() || (!arguments && count > 0))
        return NERVE_ERROR_ARGUMENT;
    for (std::size_t i = 0; const expr::Argument& parameter : signature.parameters) {
        if (i >= count && parameter.initial)
            std::copy_n(parameter.initial->begin(), parameter.type.width(), next);
        else if (const NerveStatus status =
                     i < count ? toCells(scope, parameter.type, arguments[i], next) : NERVE_ERROR_ARGUMENT;
                 status != NERVE_OK)
            return status;
        next += parameter.type.width();
        ++i;
    }
    return NERVE_OK;
}

} // namespace nerve::api

NerveValue nerve_absent(void) {
    return {};
}

NerveValue nerve_pending(void) {
    return {NERVE_PENDING};
}

NerveValue nerve_bool(bool value) {
    const Cell cell = nerve::expr::boolCell(value);
    return nerve::api::toValue({Type::boolean}, &cell);
}

NerveValue nerve_number(double value) {
    const Cell cell = numberCell(value);
    return nerve::api::toValue({Type::number}, &cell);
}

NerveValue nerve_vector(double x, double y, double z) {
    std::array<Cell, 3> cells{};
    nerve::expr::storeVector(cells.data(), x, y, z);
    return nerve::api::toValue({Type::vector}, cells.data());
}

NerveValue nerve_entity(NerveEntity entity) {
    const Cell cell{entity};
    return nerve::api::toValue({Type::entity}, &cell);
}

NerveValue nerve_tags(const NerveValue* members, size_t count) {
    Cell set{0};
    for (std::size_t i = 0; i < count; ++i) {
        if (!members || members[i].type != NERVE_MEMBER || members[i].enumeration != members[0].enumeration ||
            members[i].as.member >= nerve::expr::maxTags)
            return {};
        set.bits |= std::uint64_t{1} << members[i].as.member;
    }
    return nerve::api::toValue({Type::tags, count > 0 ? members[0].enumeration : 0}, &set);
}

NerveStatus nerve_find_member(const NerveProgram* program, const char* enumeration, const char* name,
                              NerveValue* member) {
    if (!program || !enumeration || !name || !member)
        return NERVE_ERROR_ARGUMENT;
    *member = {};
    const auto& enumerations = program->compiled.schema.scope.enumerations;
    const int index = nerve::indexOfNamed(enumerations, enumeration);
    if (index < 0)
        return NERVE_ERROR_NOT_FOUND;
    const std::vector<std::string>& members = enumerations[index].members;
    const auto found = std::find(members.begin(), members.end(), name);
    if (found == members.end())
        return NERVE_ERROR_NOT_FOUND;
    const Cell cell = numberCell(static_cast<double>(found - members.begin()));
    *member = nerve::api::toValue({Type::enumeration, static_cast<std::uint32_t>(index)}, &cell);
    return NERVE_OK;
}

const char* nerve_member_name(const NerveProgram* program, NerveValue member) {
    if (!program || member.type != NERVE_MEMBER)
        return nullptr;
    const auto& enumerations = program->compiled.schema.scope.enumerations;
    if (member.enumeration >= enumerations.size() ||
        member.as.member >= enumerations[member.enumeration].members.size())
        return nullptr;
    return enumerations[member.enumeration].members[member.as.member].c_str();
}
