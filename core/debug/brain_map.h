// The shape of a compiled brain, with its subtrees written out, by the sites that a trace names.
#pragma once

#include "core/project/project.h"
#include "core/runtime/program.h"

namespace nerve::debug {

struct Site {
    std::string graph;
    std::string title; // as on its card
    const Node* node = nullptr;
    Role role = Role::behaviour;
    int parent = -1;
    std::vector<int> children;
    int depth = 0;
    // A guard is traced at a site of its own, which is nobody's child.
    int guard = -1;
    int guarded = -1;
    bool acts = false;  // its success is something that the agent did
    bool idles = false; // it runs even while nothing below it does

    bool is(std::string_view type) const { return node->type == type; }
    std::string setting(std::string_view name) const;
    // "graph/id"
    std::string path() const { return graph + '/' + node->id; }
};

class BrainMap {
public:
    // Both must outlive it.
    BrainMap(const Project& project, const runtime::Brain& brain);

    const Site& operator[](int site) const { return m_sites[site]; }
    int size() const { return static_cast<int>(m_sites.size()); }
    const std::vector<int>& roots() const { return m_roots; }
    // For a guard's site, that of its node.
    int shown(std::uint32_t site) const {
        return m_sites[site].guarded < 0 ? static_cast<int>(site) : m_sites[site].guarded;
    }
    // The uses of the node that goes by "graph/id" or "id".
    std::vector<int> find(std::string_view name) const;
    // The same in every run and version of the project, for as long as the way to the node is.
    std::string keyOf(int site) const;
    // For a node that is spoken of by itself. If its title is only its type, the first name below it is added.
    std::string captionOf(int site) const;

private:
    int link(std::uint32_t index, int parent);

    const runtime::Brain& m_brain;
    std::vector<Site> m_sites;
    std::vector<int> m_roots;
};

} // namespace nerve::debug
