// Turns custom leaves, and their models, into the vocabulary and the nodes that call it.
#pragma once

#include "core/exchange/btcpp/translator.h"

namespace nerve::btcpp {

class Leaves {
public:
    Leaves(const Document& document, Types& types, Blackboards& blackboards, Translator& translator,
           Diagnostics& diagnostics);

    // Whether a leaf's attribute is a port.
    static bool isPort(const std::string& attribute);
    // Notes a use on the first walk. On the second, gives its node, and adds what is lost to `problems`.
    Node call(int tree, const Element& element, std::vector<std::string>& problems);
    // Between the walks: decides which leaves are queries, and which ports they keep.
    void settle();
    // After the second walk.
    void declare(Vocabulary& vocabulary);

private:
    struct LeafPort {
        std::string name;
        PortModel model;
        Types::Slot slot = 0;
        bool used = false;
        bool kept = true;
    };
    struct Leaf {
        std::string name;
        const Model* model = nullptr;
        Place place;
        bool isQuery = false;
        std::vector<LeafPort> ports;
    };

    Leaf& leafFor(const std::string& name, const Place& place);
    void addPort(Leaf& leaf, const PortModel& model);
    void noteLiteral(const LeafPort& port, const std::string& value);
    void connect(int tree, const LeafPort& port, const std::string& value, Json& arguments, Json& outputs);
    Field fieldFor(const LeafPort& port);

    Types& m_types;
    Blackboards& m_blackboards;
    Translator& m_translator;
    Diagnostics& m_diagnostics;
    std::vector<Leaf> m_leaves;
};

} // namespace nerve::btcpp
