// Makes a merged graph a tree again. What was already wrong with one side's draft is left as it is.
#include "core/base/text.h"
#include "core/teamwork/merge_steps.h"
#include "core/teamwork/wiring.h"

#include <algorithm>
#include <unordered_set>

namespace nerve::teamwork {
namespace {

class WiringMender {
public:
    WiringMender(const Graph& base, const Graph& ours, const Graph& theirs, Graph& merged, Merged& out)
        : m_base(base), m_ours(ours), m_theirs(theirs), m_ourRoot(ours.root), m_graph(merged), m_out(out) {
        for (std::size_t i = 0; i < merged.nodes.size(); ++i)
            m_indices.emplace(merged.nodes[i].id, i);
    }

    void run() {
        settleRoot();
        restoreMissingChildren();
        settleParents();
        breakCycles();
    }

private:
    using Ids = std::vector<std::string>;

    void conflict(const std::string& id, std::string message) {
        m_out.conflicts.push_back({Place{"graph", m_graph.name}.in("node", id), std::move(message)});
    }

    bool onlyOurs(const std::string& parent, const std::string& child) const {
        return m_ours.joins(parent, child) && !m_theirs.joins(parent, child);
    }

    bool onlyTheirs(const std::string& parent, const std::string& child) const {
        return m_theirs.joins(parent, child) && !m_ours.joins(parent, child);
    }

    // An old wire from a node that one side removed, and that a conflict has kept.
    bool isLeftOver(const std::string& parent, const std::string& child) const {
        return parent != graphAsParent && m_base.joins(parent, child) &&
               !(m_ours.find(parent) && m_theirs.find(parent));
    }

    Ids& childrenOf(const std::string& id) { return m_graph.nodes[m_indices.at(id)].children; }

    std::string bothPlaces(const std::string& id) const {
        return "it is " + describeParents(m_ours.parentsOf(id)) + " in ours and " +
               describeParents(m_theirs.parentsOf(id)) + " in theirs";
    }

    void settleRoot() {
        const std::string root = m_graph.root;
        const Ids& parents = m_ours.parentsOf(root);
        if (root != m_ourRoot && std::any_of(parents.begin(), parents.end(), [&](const std::string& parent) {
                return m_indices.contains(parent) && onlyOurs(parent, root) && !m_base.joins(parent, root);
            })) {
            conflict(root, bothPlaces(root) + "; ours is kept");
            m_graph.root = m_ourRoot;
        }
    }

    void restoreMissingChildren() {
        restore(graphAsParent, m_graph.root);
        // The list grows as it is walked, so a restored node gets its branch back.
        for (std::size_t i = 0; i < m_graph.nodes.size(); ++i) {
            const std::string parent = m_graph.nodes[i].id;
            for (const std::string& child : Ids(m_graph.nodes[i].children))
                restore(parent, child);
        }
    }

    void restore(const std::string& parent, const std::string& child) {
        const bool isOurs = onlyOurs(parent, child);
        if (m_indices.contains(child) || !(isOurs || onlyTheirs(parent, child)))
            return;
        const Node* const node = (isOurs ? m_ours : m_theirs).find(child);
        if (!node)
            return;
        if (!m_base.joins(parent, child))
            conflict(child, std::string(isOurs ? "ours" : "theirs") + " put it " + describeParents({parent}) + " and " +
                                (isOurs ? "theirs" : "ours") + " removed it; it is kept");
        m_indices.emplace(child, m_graph.nodes.size());
        m_graph.nodes.push_back(*node);
    }

    void settleParents() {
        const Wiring merged(m_graph);
        for (const Node& node : m_graph.nodes) {
            const std::string& id = node.id;
            Ids parents = merged.parentsOf(id);
            const auto isOurs = [&](const std::string& parent) { return onlyOurs(parent, id); };
            const auto isTheirs = [&](const std::string& parent) { return onlyTheirs(parent, id); };
            const auto isDisputed = [&] {
                return std::any_of(parents.begin(), parents.end(), isOurs) &&
                       std::any_of(parents.begin(), parents.end(), isTheirs);
            };
            const auto cut = [&](auto test) {
                std::erase_if(parents, [&](const std::string& parent) {
                    if (parent == graphAsParent || !test(parent))
                        return false;
                    std::erase(childrenOf(parent), id);
                    return true;
                });
            };
            if (isDisputed())
                cut([&](const std::string& parent) { return isLeftOver(parent, id); });
            if (isDisputed()) {
                conflict(id, bothPlaces(id) + ", which would give it two parents; ours is kept");
                cut(isTheirs);
            } else if (wasCutLooseAndMoved(id)) {
                conflict(id, bothPlaces(id) + "; it is " + describeParents(parents));
            }
            if (!parents.empty())
                m_parents[id] = parents.back();
        }
    }

    bool wasCutLooseAndMoved(const std::string& id) const {
        const Ids& old = m_base.parentsOf(id);
        const Ids& one = m_ours.parentsOf(id);
        const Ids& other = m_theirs.parentsOf(id);
        return m_ours.find(id) && m_theirs.find(id) && one != old && other != old && one.empty() != other.empty();
    }

    void breakCycles() {
        std::unordered_set<std::string> settled;
        for (std::size_t i = 0; i < m_graph.nodes.size();) {
            Ids path;
            std::unordered_map<std::string, std::size_t> steps;
            std::string at = m_graph.nodes[i].id;
            while (!settled.contains(at) && m_parents.contains(at) && steps.emplace(at, path.size()).second) {
                path.push_back(at);
                at = m_parents.at(at);
            }
            // Undoing a move can close another cycle, so the same node is then walked again.
            if (steps.contains(at) &&
                breakCycle({path.begin() + static_cast<std::ptrdiff_t>(steps.at(at)), path.end()}))
                continue;
            settled.insert(path.begin(), path.end());
            ++i;
        }
    }

    // Each node of the cycle is the child of the next.
    bool breakCycle(Ids cycle) {
        const auto moved = std::find_if(cycle.begin(), cycle.end(),
                                        [&](const std::string& id) { return onlyTheirs(m_parents.at(id), id); });
        if (moved == cycle.end() || std::none_of(cycle.begin(), cycle.end(),
                                                 [&](const std::string& id) { return onlyOurs(m_parents.at(id), id); }))
            return false;
        const std::string id = *moved;
        constexpr std::size_t mostNamed = 12;
        std::rotate(cycle.begin(), moved, cycle.end());
        cycle.push_back(id);
        std::reverse(cycle.begin(), cycle.end());
        if (cycle.size() > mostNamed) {
            cycle.resize(mostNamed);
            cycle.emplace_back("...");
        }
        conflict(id, bothPlaces(id) + ", which would make the cycle " + join(cycle, " -> ") + "; ours is kept");
        std::erase(childrenOf(m_parents.at(id)), id);
        m_parents.erase(id);
        putBack(id);
        return true;
    }

    // Behind the nearest sibling that it follows in ours.
    void putBack(const std::string& id) {
        const Ids& parents = m_ours.parentsOf(id);
        if (parents.empty() || !m_indices.contains(parents.back()))
            return;
        Ids& children = childrenOf(parents.back());
        const Ids& wanted = m_ours.find(parents.back())->children;
        const std::unordered_set<std::string> before(wanted.begin(), std::find(wanted.begin(), wanted.end(), id));
        if (std::find(children.begin(), children.end(), id) == children.end())
            children.insert(std::find_if(children.rbegin(), children.rend(),
                                         [&](const std::string& sibling) { return before.contains(sibling); })
                                .base(),
                            id);
        m_parents[id] = parents.back();
    }

    const Wiring m_base;
    const Wiring m_ours;
    const Wiring m_theirs;
    const std::string& m_ourRoot;
    Graph& m_graph;
    Merged& m_out;
    std::unordered_map<std::string, std::size_t> m_indices;
    std::unordered_map<std::string, std::string> m_parents;
};

} // namespace

void mendWiring(const Graph& base, const Graph& ours, const Graph& theirs, Graph& merged, Merged& out) {
    if (base != ours && base != theirs)
        WiringMender(base, ours, theirs, merged, out).run();
}

} // namespace nerve::teamwork
