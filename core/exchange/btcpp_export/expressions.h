// Turns tests, arguments and assignments into nodes and ports: scripts where they will do, else nodes of the game's.
#pragma once

#include "core/exchange/btcpp_export/model.h"
#include "core/exchange/btcpp_export/scripts.h"

namespace nerve::btcpp_export {

// What all the trees of one export share.
struct Shared {
    const Project& project;
    const runtime::Schema& schema;
    Absences& absences;
    Diagnostics& diagnostics;
    Model model;
    Keys agent;
};

// What a port is given.
struct Value {
    Key* key = nullptr;
    Literal literal; // without a key
    bool mayBeAbsent = false;
};

class Expressions {
public:
    Expressions(Shared& shared, Blackboard& blackboard);

    // None if no script can say it.
    std::optional<Term> scriptTest(const std::string& text);
    // A node that succeeds if the test is true, and else fails. It asks queries as the expression would.
    Element test(const std::string& text, const Place& place);

    bool asksQuery(const std::string& text) const;
    // None unless a port can hold it as it is.
    Literal constant(const std::string& text, expr::Type type);

    // What has to be computed first is added to `steps`, and gets a key that is named after `wish`.
    Value value(const std::string& text, expr::Type type, const std::string& wish, const Place& place,
                std::vector<Element>& steps);
    // A key of its own that gets the number, times `scale`, for a built-in node's port of another C++ type.
    std::string wholeNumber(const std::string& text, double scale, const std::string& wish, const Place& place,
                            std::vector<Element>& steps);
    // Gives a port of the node its value, unless that is absent.
    void connect(Element& node, const std::string& port, const Value& value);
    // The variable that the text names, which is marked as written. Null for empty text.
    Key* target(const std::string& text);

    // Scripts, and between them the game's nodes for the values that no script can compute.
    std::vector<Element> assignments(const std::string& text, const Place& place);
    // None unless one script can make them all.
    std::optional<std::string> scriptAssignments(const std::string& text);

private:
    struct Assignment {
        Key* key = nullptr;
        std::string value;
        std::optional<std::string> script;
    };

    // A part of an expression.
    struct Part {
        const std::string& whole;
        const expr::Syntax& syntax;
        const Place& place;

        Part operand(std::size_t index) const { return {whole, syntax.operands[index], place}; }
        std::string text() const;
    };

    Element test(const Part& part);
    bool asksCondition(const expr::Syntax& syntax) const;
    Element query(const Leaf& leaf, const Part& part);
    Value value(const Part& part, expr::Type type, const std::string& wish, std::vector<Element>& steps);
    Element leftToGame(const Part& part, const Key* result);
    void collectKeys(const expr::Syntax& syntax, std::vector<Key*>& keys);
    Assignment readAssignment(const std::string& statement);
    std::vector<Assignment> readAssignments(const std::string& text);

    Shared& m_shared;
    Blackboard& m_blackboard;
    ScriptWriter m_scripts;
};

} // namespace nerve::btcpp_export
