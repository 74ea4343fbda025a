// The definitions in the files of one import, as written and in the order of loading.
#pragma once

#include "core/exchange/cdda/report.h"

#include <deque>

namespace nerve::cdda {

inline constexpr std::size_t maxMonsterDefinitions = 20000;
inline constexpr std::size_t maxDefinitionValues = 20000;
inline constexpr std::size_t maxKeptValues = 4000000;

// It points into its catalogue.
struct Definition {
    std::string_view id;
    std::string_view parent; // `copy-from`; empty for none
    bool isAbstract = false;
    const Json* json = nullptr;
    const std::string* file = nullptr;

    Place place(int line = 0) const { return {.file = *file, .line = line > 0 ? line : json->line}; }
};

class Catalogue {
public:
    explicit Catalogue(Report& report) : m_report(report) {}
    Catalogue(const Catalogue&) = delete;
    Catalogue& operator=(const Catalogue&) = delete;

    // Gives the errors of a file that cannot be read; nothing of such a file is kept. Throws a Refusal.
    Diagnostics add(const std::string& path, std::string_view bytes);

    std::vector<Definition> monsters;
    std::vector<Definition> items;   // those that guns and ammunition can be, or copy from
    std::vector<Definition> attacks; // the special attacks that monsters can name

private:
    void addEntry(Json entry);
    void keep(Json entry, std::vector<Definition>& list);

    Report& m_report;
    std::deque<std::string> m_files;
    std::deque<Json> m_entries;
    std::size_t m_values = 0;
};

} // namespace nerve::cdda
