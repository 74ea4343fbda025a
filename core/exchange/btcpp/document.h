// A BehaviorTree.CPP or Groot file and all that it includes, as plain values.
#pragma once

#include "core/base/diagnostic.h"

#include <string>
#include <string_view>
#include <vector>

namespace nerve::btcpp {

// Thrown when the file cannot be imported at all. It goes no further than importFile().
struct Refusal {
    Place place;
    std::string cause;
};

// Thrown when one node or script cannot be expressed, which makes it a placeholder.
struct NoEqual {
    std::string cause;
};

struct Property {
    std::string name;
    std::string value;
};

// A node of a tree.
struct Element {
    std::string tag;
    std::string type;                 // the tag, or the ID of an explicit form such as <Action ID="Eat">
    std::vector<Property> attributes; // without that ID
    std::vector<Element> children;
    std::string notes; // the comments and text around it
    Place place;
    bool format3 = false;
    int callee = -1; // the index of the tree that it runs

    const std::string* find(std::string_view name) const;
    bool isSubTree() const { return tag == "SubTree" || tag == "SubTreePlus"; }
    // The opening tag, as XML.
    std::string spelling() const;
};

struct Tree {
    std::string name;
    std::vector<Element> roots; // exactly one, unless it is a draft
    std::string notes;
    Place place;
    bool replaced = false; // by a later tree of its name
};

struct PortModel {
    std::string name;
    bool in = true;
    bool out = false;
    std::string type; // of C++
    std::optional<std::string> initial;
    std::string notes;
    bool operator==(const PortModel&) const = default;
};

// An entry of a TreeNodesModel.
struct Model {
    std::string name;
    std::string category; // Action, Condition, Control, Decorator or SubTree
    std::vector<PortModel> ports;
    std::string notes;
    Place place;
};

struct Document {
    std::string name;
    std::string notes;
    std::vector<std::string> files; // the one that was named, and then those included
    std::vector<Tree> trees;        // with unique names
    std::vector<Model> models;
    int entry = -1;                // -1 only if there are no trees
    std::vector<int> calleesFirst; // every tree, after those that it runs
    int nodes = 0;
};

Document readDocument(const std::string& path, const std::string& bytes, Diagnostics& diagnostics);

// Adds a line to a help text, unless it is empty.
void addLine(std::string& text, std::string_view line);

template <class Elements, class Visit>
void forEachElement(Elements& elements, const Visit& visit) {
    for (auto& element : elements) {
        visit(element);
        forEachElement(element.children, visit);
    }
}

} // namespace nerve::btcpp
