// What an import of monsters could not use: warnings with their places, and counts of what was ignored.
#pragma once

#include "core/exchange/import.h"

#include <map>

namespace nerve::cdda {

// Thrown when a limit ends the whole import.
struct Refusal {
    Place place;
    std::string cause;
};

enum class Loss { file, monster, replaced, gun, specialAttack, field, flag, otherEntry };

class Report {
public:
    void ignore(Loss loss, std::string_view name);
    // Warns of a file or a folder that is not read, and counts it.
    void skipFile(const Place& place, const std::string& cause);
    // In the order of Loss, without the empty groups.
    std::vector<Ignored> ignored() const;

    Diagnostics warnings;

private:
    std::map<Loss, std::map<std::string, int>> m_counts;
};

} // namespace nerve::cdda
