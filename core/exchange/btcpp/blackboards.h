// Turns blackboard keys into variables, and remapping into ports.
#pragma once

#include "core/exchange/btcpp/document.h"
#include "core/exchange/btcpp/types.h"

#include <map>

namespace nerve::btcpp {

class Blackboards {
public:
    struct Reference {
        std::string expression;
        Types::Slot slot = 0;
    };

    Blackboards(const Document& document, Types& types, Diagnostics& diagnostics);

    // The key as the tree sees it. "@key" is the root blackboard's.
    Reference read(int tree, const std::string& key);
    Reference write(int tree, const std::string& key);

    // Whether a subtree element's attribute is about remapping.
    static bool remaps(const std::string& attribute);
    // Notes a subtree element on the first walk. On the second, gives its node's `ports`, and adds what is lost to
    // `problems`.
    Json remap(int tree, const Element& call, std::vector<std::string>& problems);
    // Between the walks: spells out each _autoremap.
    void remapTheRest();

    // After the second walk.
    void declare(int tree, Graph& graph, Project& project);

private:
    struct Key {
        Types::Slot slot = 0;
        bool isPort = false;
        bool needsVariable = false; // it is written or is an alias, so an `in` port will not do
        const PortModel* model = nullptr;
    };
    struct Binding {
        std::string port;
        std::string key; // empty for a literal
        std::string literal;
    };
    struct Call {
        int callee = 0;
        std::vector<Binding> bindings;
        enum { none, allButPrivate, all } shares = none;
    };
    struct Board {
        std::map<std::string, Key> keys;
        std::map<const Element*, std::size_t> callOf;
        std::vector<Call> calls;
        std::vector<Field> holders; // of literals that are given to ports which need a variable
    };

    Key& keyOf(int tree, const std::string& key);
    Call callFor(const Element& element) const;
    void bind(int tree, int callee, const Binding& binding);
    Json initialOf(const Key& key);
    std::string unusedName(const std::string& wish);
    const std::string& nameOf(const std::string& key);

    const Document& m_document;
    Types& m_types;
    Diagnostics& m_diagnostics;
    std::vector<Board> m_boards;
    std::map<std::string, std::string> m_names; // a key has the same name in every graph
    std::map<std::string, int> m_taken;         // with the last suffix that was tried
    std::size_t m_bindings = 0;
};

} // namespace nerve::btcpp
