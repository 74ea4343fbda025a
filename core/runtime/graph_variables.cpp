#include "core/runtime/graph_variables.h"

namespace nerve::runtime {

expr::Symbols graphVariablesOf(const Brain& brain) {
    expr::Symbols symbols;
    for (const GraphUse& use : brain.uses) {
        for (const GraphUse::Variable& variable : use.variables) {
            if (brain.scope.names.contains(variable.name))
                continue;
            const auto [entry, isNew] = symbols.try_emplace(
                variable.name, expr::Symbol{variable.type, expr::address(expr::Space::agent, variable.cell)});
            if (!isNew)
                entry->second.barred =
                    "several graphs, or several uses of one, each have their own '" + variable.name + "'";
        }
    }
    return symbols;
}

} // namespace nerve::runtime
