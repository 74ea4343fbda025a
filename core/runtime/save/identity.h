// What a save calls a node, and what must be as it was for the node to run on.
#pragma once

#include "core/runtime/program.h"

namespace nerve::runtime::save {

// Finds a brain's graphs and nodes by what a save calls them.
class NodeFinder {
public:
    explicit NodeFinder(const Brain& brain);

    // Each gives `nowhere` if there is none.
    std::uint32_t use(const std::vector<std::string>& path, std::string_view graph) const;
    std::uint32_t node(std::uint32_t use, std::string_view id) const;
    // Counted among the parent's children.
    std::uint32_t child(std::uint32_t parent, std::string_view id) const;
    std::uint32_t childThatCanRun(std::uint32_t parent, std::string_view id) const;

private:
    const Brain& m_brain;
    std::map<std::vector<std::string>, std::uint32_t> m_uses;
    std::map<std::pair<std::uint32_t, std::string_view>, std::uint32_t> m_nodes;
};

// Early saves lack the optional ones.
struct NodeIdentity {
    std::string_view type;
    std::optional<std::string_view> parent; // its id; empty for the root of a graph
    std::string_view action;
    std::optional<std::string_view> job;
    std::optional<std::string_view> over; // one of the next two, or empty for a node without rows
    bool namesChild = false;
    std::string subject; // what it claims, asks or searches; its memory is of no use for another
};

inline constexpr std::string_view overProps = "props";
inline constexpr std::string_view overTable = "table";
// The memory in which a node with rows holds the entity of a prop, or the index of any other row.
inline constexpr std::string_view rowKey = "key";

NodeIdentity identityOf(const Schema& schema, const Brain& brain, std::uint32_t node);
// Why the node cannot run on; empty if it can.
std::string changeBetween(const NodeIdentity& saved, const NodeIdentity& now);

// Of a node that keeps a ticket.
std::uint32_t queryOf(const Brain& brain, std::uint32_t node);
// A graph's root keeps these, whatever the root itself is doing.
inline bool isMissedEvent(const Kept& kept) {
    return kept.name.starts_with("missed ");
}

// Null for a cache.
const Assessment* placesOf(const Brain& brain, const KeptTable& table);
struct TableName {
    const char* what;
    std::string name;
};
TableName nameOf(const Brain& brain, const KeptTable& table);
// Equal for tables whose rows are filled in by the same steps.
std::string formOf(const Schema& schema, const Brain& brain, const KeptTable& table);

// Considerations have no state, and a guard is saved with its node.
bool isSaved(const Brain& brain, std::uint32_t node);
// The node's guard if it has one, or else the node.
std::uint32_t withGuard(const Brain& brain, std::uint32_t node);
bool canRun(const Brain& brain, std::uint32_t node);

inline bool namesChild(Running running) {
    return running != Running::plain && running != Running::action;
}

// The root graph's name, and the ids of the subtree nodes that lead from there to this use.
std::vector<std::string> pathOf(const Brain& brain, std::uint32_t use);

} // namespace nerve::runtime::save
