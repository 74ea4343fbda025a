#include "core/exchange/cdda/report.h"

#include "core/base/encoding.h"
#include "core/base/path.h"

#include <algorithm>

namespace nerve::cdda {
namespace {

const char* titleOf(Loss loss) {
    switch (loss) {
    case Loss::file:
        return "unreadable files";
    case Loss::monster:
        return "monsters left out";
    case Loss::replaced:
        return "definitions that a later one replaces";
    case Loss::gun:
        return "guns";
    case Loss::specialAttack:
        return "special attacks";
    case Loss::field:
        return "fields";
    case Loss::flag:
        return "flags";
    case Loss::otherEntry:
        return "entries of other types";
    }
    return "";
}

} // namespace

void Report::ignore(Loss loss, std::string_view name) {
    ++m_counts[loss][std::string(name)];
}

void Report::skipFile(const Place& place, const std::string& cause) {
    warnings.warning(place, "this is not read: " + cause);
    // A file's name need not be UTF-8, but the project's help must.
    ignore(Loss::file, decodeText(utf8Of(pathOf(place.file).filename())).value.value_or(""));
}

std::vector<Ignored> Report::ignored() const {
    std::vector<Ignored> groups;
    for (const auto& [loss, counts] : m_counts) {
        Ignored group{titleOf(loss), 0, {counts.begin(), counts.end()}};
        for (const auto& entry : counts)
            group.count += entry.second;
        std::stable_sort(group.names.begin(), group.names.end(),
                         [](const auto& a, const auto& b) { return a.second > b.second; });
        groups.push_back(std::move(group));
    }
    return groups;
}

} // namespace nerve::cdda
