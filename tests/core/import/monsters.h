// Invented monsters in the format of Cataclysm: DDA, and ways to look at what an import makes of them.
#pragma once

#include "core/base/text.h"
#include "core/exchange/import.h"
#include "tests/core/import/folder.h"

#include <algorithm>

namespace nerve::test {

// In these three, a ` stands for a double quote.
inline std::string entry(const std::string& type, const std::string& id, const std::string& members = {}) {
    return "{`type`: `" + type + "`, `id`: `" + id + "`" + (members.empty() ? "" : ", ") + members + "}";
}

inline std::string monster(const std::string& id, const std::string& members = "`hp`: 10") {
    return entry("MONSTER", id, members);
}

// Entry n stands on line n.
inline std::string fileOf(const std::vector<std::string>& entries) {
    std::string text = "[" + join(entries, ",\n") + "]";
    std::replace(text.begin(), text.end(), '`', '"');
    return text;
}

inline Checked<Imported> importEntries(const std::vector<std::string>& entries) {
    return importFile(Folder().write("m.json", fileOf(entries)));
}

inline std::string saidOf(const Checked<Imported>& imported) {
    std::string text;
    for (const Diagnostic& diagnostic : imported.diagnostics.list())
        text += describe(diagnostic) + "\n";
    return text;
}

inline Kind kindOf(const Checked<Imported>& imported, const std::string& name) {
    const Kind* kind = imported ? findNamed(imported->project.kinds, name) : nullptr;
    if (!kind)
        throw std::runtime_error("there is no kind " + name + "\n" + saidOf(imported));
    return *kind;
}

inline double factOf(const Checked<Imported>& imported, const std::string& kind, const std::string& fact) {
    return kindOf(imported, kind).facts[fact].asNumber();
}

// Each group on a line.
inline std::string ignoredOf(const Checked<Imported>& imported) {
    std::string text;
    for (const Ignored& group : imported.value.value().ignored)
        text += describe(group) + "\n";
    return text;
}

} // namespace nerve::test
