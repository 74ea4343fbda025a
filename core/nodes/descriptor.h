// The one description of each node type. It drives the palette, the inspector, validation, the schema and the docs.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace nerve {

// Where a node may stand. A behaviour is ticked; each of the others belongs to one kind of parent.
enum class Role : std::uint8_t {
    behaviour,
    choice,
    consideration,
    switchCase,
    state,
    transition,
    enterHook,
    exitHook,
    job,
    nextJob,
    rule
};

// The palette's groups. Each has its colour.
enum class Category { composite, decorator, condition, action, utility, graph, state, job, director };

enum class SettingKind {
    expression,    // of the setting's `type`
    rows,          // a table with a name for its row: `weapon in weapons where weapon.ammo > 0`
    assignments,   // `alert = true; shots += 1`
    option,        // one of the setting's `options`
    toggle,        // true or false; a missing value is false
    points,        // a list of [x, y] pairs, or the same as text
    action,        // the name of an action of the vocabulary
    event,         // the name of an event of the vocabulary
    arguments,     // an object with an expression for each parameter of the node's action, event or job
    outputs,       // an object with a variable for some outputs of the node's action
    graph,         // the name of a graph
    ports,         // an object with an expression, or for `out` and `inout` a variable, for some ports of that graph
    state,         // the id of a state of the same machine
    consideration, // the name of one of the project's considerations, or of a preset one
    job,           // the name of a job of the vocabulary
    agentKind,     // the name of a kind that has a brain
    itemKind,      // the name of a kind that has none
    flag,          // the name of a bool variable of the world
    mark,          // the name of a mark of the vocabulary
    claim,         // any name; the nodes that share it compete
    slot,          // the name of one of the project's slots
    places,        // the name of an assessment of places
    question,      // one call of a query, which may be slow
    variable,      // the name of a variable that gets its answer
};

// A typed parameter of a node. Its name is its key in the file.
struct Setting {
    std::string_view name;
    std::string_view title;
    SettingKind kind = SettingKind::expression;
    // For an expression: "bool", "number", "vector", "entity", "Team", "any", or "switch" for the type of the parent's
    // value, or of the node's mark.
    std::string_view type;
    std::string_view initial;  // what a new node gets; for an option, also what a missing value means
    std::string_view fallback; // what a missing expression means, if anything
    bool required = false;
    bool common = false; // every node of its role has it; these come last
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
    std::string_view refusal; // what explanations say when it has ticked no child, such as "it is locked"

    // Null if the node takes no child of that role.
    const Port* port(Role childRole) const;
};

// In the order of the palette.
std::span<const NodeDescriptor> nodeDescriptors();
// Null for an unknown type.
const NodeDescriptor* findDescriptor(std::string_view type);

// The settings that every node of the role has.
std::span<const Setting> commonSettings(Role role);

std::string_view nameOf(Role role);

} // namespace nerve
