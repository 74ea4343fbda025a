// The attributes, actions and queries that the sandbox understands. A project declares those that it wants.
#pragma once

#include "core/compile/facts.h"
#include "core/sim/state.h"

#include <span>

namespace nerve::sim {

struct KnownAction {
    std::string_view name;
    Deed deed;
    std::vector<expr::Type::Kind> parameters;
    std::string_view usage;
};

std::span<const KnownAction> knownActions();

// Why its actions fail.
namespace reasons {
inline constexpr const char* noPath = "no_path";
inline constexpr const char* noTarget = "no_target";
inline constexpr const char* outOfRange = "out_of_range";
inline constexpr const char* noAmmo = "no_ammo";
inline constexpr std::string_view all[] = {noPath, noTarget, outOfRange, noAmmo};
} // namespace reasons

// Whether the vocabulary declares it, and as the sandbox expects it.
bool understands(const runtime::Schema& schema, const KnownAction& action);
bool understandsAttribute(const runtime::Schema& schema, std::string_view name);
bool understandsQuery(const runtime::Schema& schema, std::string_view name);

// Directors and team brains have none.
bool hasBody(const Project& project, const Kind& kind);

// Warns of a fact that the sandbox would quietly take as another, such as an armour of 20.
void checkFacts(const runtime::Schema& schema, std::span<const compile::Fact> facts, const Place& place,
                Diagnostics& diagnostics);

// Warns of each action that neither the sandbox nor a stand-in carries out, and of known names that are declared
// otherwise.
void checkContract(const Project& project, const runtime::Schema& schema, Diagnostics& diagnostics);

} // namespace nerve::sim
