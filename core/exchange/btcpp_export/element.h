// An XML element that is yet to be written, and the ways to put nodes together that keep Nerve's results.
#pragma once

#include <string>
#include <vector>

namespace nerve::btcpp_export {

using Attributes = std::vector<std::pair<std::string, std::string>>;

// What a branch may do, which decides how it can be wrapped and where it ticks otherwise.
struct Traits {
    bool skips = false; // it may give SKIPPED
    bool runs = false;  // it may give RUNNING
    bool acts = false;  // it may start an action
    bool wakes = false; // it may have the library enter the root again within a tick

    void include(const Traits& other);
};

struct Element {
    std::string tag;
    Attributes attributes;
    std::vector<Element> children;
    Traits traits;
    std::string text; // a port's description

    // Pre- or post-conditions.
    bool hasConditions() const;
    // An empty value is left out.
    Element& add(std::string attribute, std::string value);
    // Adds a line to a node's `_description`.
    void describe(const std::string& line);
    int depth() const;
};

// It may do whatever a child may.
Element parentOf(std::string tag, std::vector<Element> children, Attributes attributes = {});

template <class... Children>
std::vector<Element> listOf(Children... children) {
    std::vector<Element> list;
    (list.push_back(std::move(children)), ...);
    return list;
}

// A leaf that always gives "success", "failure", "skipped" or "running".
Element giving(std::string_view result);
Element script(std::string code);
// Several in a Sequence, or one as it is.
Element inTurn(std::vector<Element> steps);

// Fails if the test does, and else gives the body's result. With `always`, the test is made while the body runs too.
Element provided(Element test, Element body, bool always);
// Ticks the steps, which succeed at once, before the body at every tick.
Element prepared(std::vector<Element> steps, Element body);
// The node with pre- or post-conditions, or a Sequence around it if its own would get in their way.
Element withConditions(Element node, const Attributes& conditions);

} // namespace nerve::btcpp_export
