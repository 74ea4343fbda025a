#include "core/expr/scope.h"

namespace nerve::expr {

std::string Scope::describe(Type type) const {
    switch (type.kind) {
    case Type::invalid:
        break;
    case Type::boolean:
        return "true or false";
    case Type::number:
        return "a number";
    case Type::enumeration:
        return "a member of " + enumerations[type.id].name;
    case Type::tags:
        return "a set of " + enumerations[type.id].name;
    case Type::vector:
        return "a vector";
    case Type::entity:
        return "an entity";
    case Type::table:
        return "a table";
    case Type::row:
        return tables[type.id].base == propsTable ? "an entity" : "a row of " + tables[type.id].name;
    }
    return "an unknown type";
}

} // namespace nerve::expr
