// Reads the values of a definition, and lays `relative` and `proportional` over what it inherits.
#pragma once

#include "core/base/json.h"

#include <map>

namespace nerve::cdda {

inline constexpr double largestNumber = 1e9;
inline constexpr std::size_t maxNameBytes = 200;
inline constexpr std::size_t maxListed = 64; // special attacks, emitted fields or types of damage of one definition

// Thrown when a definition cannot be used.
struct Fault {
    int line = 0;
    std::string cause;
};

// These throw a Fault that names the field `key`.
[[noreturn]] void wrongKind(const Json& value, std::string_view key, std::string_view needed);
double numberOf(const Json& value, std::string_view key, double least = -largestNumber);
std::string_view nameOf(const Json& value, std::string_view key);
// Null passes too, and has no members.
const Json& objectOf(const Json& value, std::string_view key);
void checkListed(std::size_t count, const Json& value, std::string_view key);

// The game takes one value for a list of one.
std::vector<const Json*> listOf(const Json& value);

// Of `relative`, `proportional` and the plain value, the first that is given counts. A product loses its fraction.
void inheritNumber(const Json& definition, std::string_view key, double& value, double least = 0);

class Damage {
public:
    // The plain value replaces everything; otherwise `relative` adds, and otherwise `proportional` scales.
    void inherit(const Json& definition, std::string_view key);
    double amountOf(std::string_view type) const;
    void setAmount(std::string_view type, double amount) { m_units[type].amount = amount; }
    double total() const;

private:
    struct Unit {
        double amount = 0;
        double multiplier = 1;
    };
    // The names point into the definitions.
    using Units = std::map<std::string_view, Unit>;

    static Units read(const Json& value, std::string_view key, double missingAmount);

    Units m_units;
};

} // namespace nerve::cdda
