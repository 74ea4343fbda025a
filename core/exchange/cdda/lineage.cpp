#include "core/exchange/cdda/lineage.h"

#include "core/base/text.h"

#include <algorithm>

namespace nerve::cdda {
namespace {

// As in "'a' copies 'b' copies 'a'".
std::string spellCycle(std::span<const Definition> definitions, std::span<const std::size_t> cycle) {
    constexpr std::size_t mostNamed = 6;
    std::vector<std::string> names{quote(definitions[cycle.back()].id)};
    for (const std::size_t index : cycle.first(std::min(cycle.size(), mostNamed)))
        names.push_back(quote(definitions[index].id));
    return join(names, " copies ") + (cycle.size() > mostNamed ? ", and so on" : "");
}

} // namespace

Lineage::Lineage(std::span<const Definition> definitions)
    : m_definitions(definitions), m_parents(definitions.size()), m_claimedBy(definitions.size()) {
    const auto standsAlone = [&](std::size_t index) { return definitions[index].parent != definitions[index].id; };
    for (std::size_t i = 0; i < definitions.size(); ++i)
        m_versions[definitions[i].id].push_back(i);
    for (auto& entry : m_versions) {
        // A change that is loaded before what it changes waits for it.
        std::vector<std::size_t>& versions = entry.second;
        if (const auto base = std::find_if(versions.begin(), versions.end(), standsAlone); base != versions.end())
            std::rotate(versions.begin(), base, base + 1);
        for (std::size_t i = 1; i < versions.size(); ++i)
            if (!standsAlone(versions[i]))
                m_parents[versions[i]] = versions[i - 1];
    }
    // A copy is made when it is loaded, so what a mod does to the parent afterwards does not reach it.
    for (std::size_t i = 0; i < definitions.size(); ++i)
        if (const auto versions = versionsOf(definitions[i].parent); !versions.empty() && standsAlone(i))
            m_parents[i] = *(std::lower_bound(versions.begin() + 1, versions.end(), i) - 1);
}

std::span<const std::size_t> Lineage::versionsOf(std::string_view id) const {
    const auto found = m_versions.find(id);
    return found == m_versions.end() ? std::span<const std::size_t>() : found->second;
}

const Lineage::Failure* Lineage::failureOf(std::size_t index) const {
    const auto found = m_failures.find(index);
    return found == m_failures.end() ? nullptr : &found->second;
}

std::vector<std::size_t> Lineage::claim(std::size_t index) {
    std::vector<std::size_t> chain;
    std::optional<std::size_t> next = index;
    for (; next && !m_claimedBy[*next]; next = m_parents[*next]) {
        m_claimedBy[*next] = index;
        chain.push_back(*next);
    }
    if (chain.empty())
        return chain;
    const Definition& oldest = m_definitions[chain.back()];
    std::string cause;
    if (isOrphan(chain.back()))
        cause = oldest.parent == oldest.id
                    ? "it changes a definition that is not in the files; import a folder that has both"
                    : "it copies from " + quote(oldest.parent) +
                          ", which is not in the files; import a folder that has both";
    else if (next && m_claimedBy[*next] == index)
        cause = "copy-from forms a cycle: " +
                spellCycle(m_definitions, {std::find(chain.begin(), chain.end(), *next), chain.end()});
    if (!cause.empty())
        fail(chain.back(), {chain.back(), {(*oldest.json)["copy-from"].line, cause}});
    std::reverse(chain.begin(), chain.end());
    return chain;
}

} // namespace nerve::cdda
