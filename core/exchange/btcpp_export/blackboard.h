// The keys of the exported trees. The root blackboard holds the agent's names, and each subtree's its graph's own.
#pragma once

#include "core/exchange/btcpp_export/names.h"
#include "core/exchange/btcpp_export/values.h"
#include "core/project/project.h"

#include <deque>
#include <set>

namespace nerve::btcpp_export {

struct Key {
    std::string name; // in the project
    std::string id;   // on its blackboard
    expr::Type type;
    Literal initial;
    std::string help;
    std::string owner;     // the graph; empty for the agent
    std::string direction; // if it is a port
    bool isAttribute = false;
    bool passed = false; // to a port
    bool read = false;   // by a script, which throws if the key is not set
    bool written = false;
};

// Which keys may be absent, so that scripts test only those. That is learnt while translating, so the translation is
// repeated until nothing is new.
class Absences {
public:
    bool has(const Key& key) const { return m_all || m_keys.contains({key.owner, key.name}); }
    void add(const Key& key) { m_keys.emplace(key.owner, key.name); }
    void addAll() { m_all = true; }
    std::size_t count() const { return m_all ? 0 : m_keys.size(); }

private:
    std::set<std::pair<std::string, std::string>> m_keys;
    bool m_all = false;
};

// Keys by name, in the order of their declaration.
class Keys {
public:
    Key& add(Key key);
    Key* find(std::string_view name);

    std::deque<Key> list;
    NamePool ids = NamePool::forKeys();

private:
    std::map<std::string, Key*, std::less<>> m_byName;
};

// What one tree sees.
class Blackboard {
public:
    // A top tree's blackboard is the root.
    Blackboard(Keys& agent, bool isTop);

    // A graph's name hides the agent's, unless it is written `self.name`.
    Key* find(std::string_view name, bool ofAgent);
    Key& declare(Key key) { return m_own.add(std::move(key)); }
    // A key of the export's own, to carry a value to a port.
    Key& temporary(const std::string& wish, expr::Type type);
    // For scripts and ports: `health`, or in a subtree `@health`.
    std::string spell(const Key& key) const;
    // For a subtree's port. The library loses what is written through a port that is remapped to `@key`, so such a key
    // is handed down from the top as a port of this tree.
    std::string spellForSubtree(Key& key);

    const std::deque<Key>& own() const { return m_own.list; }
    std::deque<Key>& own() { return m_own.list; }
    // The agent's keys that are handed down, with their ports.
    const std::vector<std::pair<Key*, std::string>>& borrowed() const { return m_borrowed; }

private:
    Keys& m_agent;
    Keys m_own;
    bool m_isTop;
    std::vector<std::pair<Key*, std::string>> m_borrowed;
};

// Where the name of the slot's graph is kept.
std::string keyNameOfSlot(const std::string& slot);

} // namespace nerve::btcpp_export
