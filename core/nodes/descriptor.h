// The one description of each node type. It drives the palette, the inspector, validation, the schema and the docs.
#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace nerve {

// Where a node may stand: a behaviour is ticked; a choice belongs to a reasoner and a consideration to a choice.
enum class Role { behaviour, choice, consideration };

// The palette's groups. Each has its colour.
enum class Category { composite, decorator, condition, action, utility, graph };

enum class SettingKind {
    expression, // of the setting's `type`
    rows,       // a table with a name for its row: `weapon in weapons where weapon.ammo > 0`
    option,     // one of the setting's `options`
    action,     // the name of an action of the vocabulary
    arguments,  // an object with an expression for each parameter of the node's action
    graph,      // the name of a graph
};

// A typed parameter of a node. Its name is its key in the file.
struct Setting {
    std::string_view name;
    std::string_view title;
    SettingKind kind = SettingKind::expression;
    std::string_view type;    // "bool" or "number", for an expression
    std::string_view initial; // what a new node gets; for an option, also what a missing value means
    bool required = false;
    std::vector<std::string_view> options;
    std::string_view help;
};

inline constexpr int manyChildren = 10000;

// How many children of one role a node takes.
struct Port {
    Role role = Role::behaviour;
    int least = 0;
    int most = 0;
};

struct NodeDescriptor {
    std::string_view name; // the node's "type" in the file
    std::string_view title;
    Category category = Category::composite;
    Role role = Role::behaviour;
    std::string_view icon; // a file name in resources/icons, without ".svg"
    std::vector<Port> ports;
    std::vector<Setting> settings;
    std::string_view help;

    // Null if the node takes no child of that role.
    const Port* port(Role childRole) const;
};

// In the order of the palette.
std::span<const NodeDescriptor> nodeDescriptors();
// Null for an unknown type.
const NodeDescriptor* findDescriptor(std::string_view type);

std::string_view nameOf(Role role);

} // namespace nerve
