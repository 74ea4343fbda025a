// Which of a file's names its namespace covers. From outside, `patrol` of the namespace `guards` is `guards_patrol`.
#pragma once

#include "core/project/project.h"

#include <array>
#include <set>

namespace nerve {

using NameSet = std::set<std::string, std::less<>>;

// Of a renaming: from how a file writes its names to how others know them, or back.
enum class Way { outward, inward };

class Namespace {
public:
    // A value is what an expression can name: a parameter, a variable, a team value or an assessment.
    enum Sort { value, assessment, consideration, slot, graph, brain, kind, sortCount };

    // Of the declarations in a section of places; nothing if no namespace covers them.
    static std::optional<Sort> sortOf(std::string_view section);

    // An empty `space` covers nothing.
    Namespace(const Project& file, const std::string& space);

    const std::string& prefix() const { return m_prefix; }
    bool covers(Sort sort, std::string_view name) const { return m_names[sort].contains(name); }
    // Each gives a name that is not the file's own back as it is.
    std::string outside(Sort sort, const std::string& name) const;
    std::string inside(Sort sort, const std::string& name) const;

private:
    std::string m_prefix;
    std::array<NameSet, sortCount> m_names;
};

} // namespace nerve
