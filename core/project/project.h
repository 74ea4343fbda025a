// A project as plain values, exactly as written: any draft can be held, whether or not it compiles.
// Each record's `unknown` keeps the fields that this version does not understand. docs/project-file.md explains the
// rest.
#pragma once

#include "core/base/json.h"
#include "core/project/brain_test.h"
#include "core/project/scenario.h"

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace nerve {

struct Enumeration {
    std::string name;
    std::vector<std::string> members;
    std::string help;
    Json unknown;
    bool operator==(const Enumeration&) const = default;
};

// A field of a table's rows, or a parameter of an action or a query.
struct Field {
    std::string name;
    std::string type = "number"; // bool, number, vector, entity, an enumeration's name, or "set of" one
    Json initial;
    bool isPrivate = false; // others cannot perceive it
    std::string help;
    Json unknown;
    bool operator==(const Field&) const = default;
};

struct Attribute {
    std::string name;
    std::string type = "number"; // as for a field, or "table"
    Json initial;
    bool isPrivate = false;
    int capacity = 0;          // of a table
    std::vector<Field> fields; // of a table
    std::string help;
    Json unknown;
    bool operator==(const Attribute&) const = default;
};

// What an action does while the host does not carry it out. Its expressions can use the action's parameters.
struct StandIn {
    std::string duration; // an expression; empty for none
    std::string succeeds; // an expression, evaluated at the end; empty for always
    std::string effects;  // assignments to variables and attributes, made on success
    std::string reason;   // an expression: why it failed
    std::string windDown; // an expression: how long a slow abort takes
    Json unknown;
    bool operator==(const StandIn&) const = default;
};

struct EventType {
    std::string name;
    std::vector<Field> parameters;
    std::string help;
    Json unknown;
    bool operator==(const EventType&) const = default;
};

struct JobType {
    std::string name;
    std::vector<Field> parameters;
    double priority = 0; // unless it is posted with another
    std::string help;
    Json unknown;
    bool operator==(const JobType&) const = default;
};

struct Action {
    std::string name;
    std::vector<Field> parameters;
    std::string help;
    std::vector<Field> outputs;
    std::optional<StandIn> standIn;
    bool endsTurn = false;
    bool slowAbort = false;            // the host may take time over an abort
    std::vector<std::string> channels; // that it holds while it runs
    std::vector<std::string> reasons;  // for which it may fail
    Json unknown;
    bool operator==(const Action&) const = default;
};

struct Query {
    std::string name;
    std::string type = "bool";
    std::vector<Field> parameters;
    Json standIn; // the answer while the host gives none: a value, or an expression of the parameters
    std::string help;
    std::vector<Field> fields;   // if its type is "places": what each has besides `at`
    bool slow = false;           // its answer may come ticks later
    std::optional<double> cache; // how old an answer may be that is used again
    std::optional<int> cacheSize;
    Json unknown;
    bool operator==(const Query&) const = default;
};

struct Vocabulary {
    std::vector<Enumeration> enumerations;
    std::vector<Attribute> attributes;
    std::vector<Action> actions;
    std::vector<Query> queries;
    std::vector<EventType> events;
    std::vector<JobType> jobs;
    std::vector<Field> marks; // what graphs can note on a prop
    Json unknown;
    bool operator==(const Vocabulary&) const = default;
};

struct Team {
    std::string name;
    std::vector<std::string> enemies; // enmity is mutual
    std::vector<std::string> allies;  // so is friendship
    Json unknown;
    bool operator==(const Team&) const = default;
};

struct Parameter {
    std::string name;
    std::string type = "number";
    Json value;
    std::optional<double> min;
    std::optional<double> max;
    std::string help;
    Json unknown;
    bool operator==(const Parameter&) const = default;
};

// An entry of a blackboard. Graphs write it, which they cannot do to an attribute.
struct Variable {
    std::string name;
    std::string type = "number";
    Json initial;
    std::string scope = "agent"; // or "team" or "world"
    std::string help;
    Json unknown;
    bool operator==(const Variable&) const = default;
};

// A number that is computed once a tick over a team's living members, and that they all can read.
struct TeamValue {
    std::string name;
    std::string summary = "sum"; // or "mean", "min" or "max"
    std::string of;              // an expression for one member; absent values are passed over
    std::string help;
    Json unknown;
    bool operator==(const TeamValue&) const = default;
};

// An input, a column or a summary of an assessment.
struct Formula {
    std::string name;
    std::string value;              // the expression
    std::optional<double> min;      // the least that a table given to `nerve assess` may hold for an input
    std::optional<double> fallback; // an input's value when such a table lacks it
    std::string help;
    Json unknown;
    bool operator==(const Formula&) const = default;
};

struct Assessment {
    std::string name;
    std::string preset; // supplies whatever is not given here; see core/presets
    std::string over;   // a table with an optional filter; empty for summaries alone
    std::vector<Formula> inputs;
    std::vector<Formula> columns;
    std::vector<Formula> summaries;
    std::string help;
    std::string places;           // in place of `over`: a call that gives points, which a node has assessed on demand
    std::optional<int> capacity;  // of those
    std::vector<Formula> filters; // that each of them must pass
    Json unknown;
    bool operator==(const Assessment&) const = default;
};

struct Node {
    std::string id; // unique in its graph, and never changed
    std::string type;
    std::string label;
    std::vector<std::string> children;
    std::string help;
    Json settings;      // every other field: those of the type's descriptor, and unknown ones
    bool isOff = false; // it and its branch are kept, and never run
    bool operator==(const Node&) const = default;
};

// A name through which a graph and its user pass a value.
struct GraphPort {
    std::string name;
    std::string type = "number";
    std::string direction = "in"; // or "out" or "inout", which the graph may write
    Json initial;                 // while the user binds nothing
    std::string help;
    Json unknown;
    bool operator==(const GraphPort&) const = default;
};

// A behaviour tree, a reasoner or a state machine, as its root says. Nodes that the root does not reach are kept, and
// never run.
struct Graph {
    std::string name;
    std::string root;
    std::vector<Node> nodes;
    std::string help;
    std::vector<GraphPort> ports;
    std::vector<Field> variables; // each use of the graph has its own
    Json unknown;
    bool operator==(const Graph&) const = default;

    const Node* find(std::string_view id) const;
    Node* find(std::string_view id);
};

struct Cone {
    std::string range;     // an expression
    std::string halfAngle; // an expression, in degrees; 180 sees all round
    std::string dwell;     // an expression: how long an entity must stay in view to be noticed; empty for at once
    Json unknown;
    bool operator==(const Cone&) const = default;
};

struct Senses {
    std::vector<Cone> cones;
    std::string forgetOrphaned; // expressions, in the project's unit of time; empty for never
    std::string forgetAssumed;
    std::string hearing;     // an expression that scales the radius of sounds; empty for 1
    std::string acknowledge; // a test of a prop that is in view; empty for always
    std::string forget;      // a test of one that is not
    Json unknown;
    bool operator==(const Senses&) const = default;
};

// What a director knows of every entity, or a team brain of its members, beyond what can be seen.
struct Insight {
    std::string name;
    std::string type = "number";
    std::string value; // an expression in the entity's own scope; empty for the name itself
    std::string help;
    Json unknown;
    bool operator==(const Insight&) const = default;
};

struct Brain {
    std::string name;
    Senses senses;
    std::vector<std::string> assessments; // evaluated in this order
    std::vector<std::string> graphs;      // ticked side by side, in this order
    std::string help;
    std::optional<int> jobCapacity;
    bool isDirector = false;
    std::vector<Insight> insights;
    bool isTeam = false;
    std::string queryBudget; // an expression: calls of the host a tick, for places and slow queries; empty for no limit
    Json unknown;
    bool operator==(const Brain&) const = default;
};

struct Kind {
    std::string name;
    std::string brain; // empty for a thing that is only perceived
    std::optional<int> propCapacity;
    Json facts;      // attribute name to value
    Json parameters; // parameter name to value
    std::string help;
    std::string extends; // the kind that supplies whatever is not given here
    Json boundGraphs;    // slot name to graph name
    Json unknown;
    bool operator==(const Kind&) const = default;
};

// A place in a graph that each kind, or the game, fills with a graph of its choice.
struct GraphSlot {
    std::string name;
    std::string initial;             // a graph's name; empty for none
    std::vector<std::string> graphs; // that the game may bind, besides the kind's own
    std::string help;
    Json unknown;
    bool operator==(const GraphSlot&) const = default;
};

// Another project file, whose declarations this one can use.
struct Include {
    std::string file;
    std::string as; // the namespace; empty for none
    Json unknown;
    bool operator==(const Include&) const = default;
};

struct NodePosition {
    std::string id;
    int x = 0;
    int y = 0;
    Json unknown;
    bool operator==(const NodePosition&) const = default;
};

// A comment on the canvas, or a titled frame around some nodes.
struct Remark {
    std::string id; // unique among the remarks of its graph
    std::string text;
    std::string colour;
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
    std::vector<std::string> nodes; // that a frame encloses; none for a comment
    Json unknown;
    bool operator==(const Remark&) const = default;
};

// Nodes without a position are laid out automatically.
struct GraphLayout {
    std::string graph;
    std::vector<NodePosition> nodes;
    std::string direction = "right"; // or "down": where a node's children lie
    std::vector<std::string> folded; // the nodes whose branches are hidden
    std::vector<Remark> remarks;
    Json unknown;
    bool operator==(const GraphLayout&) const = default;
};

struct Origins;

struct Project {
    std::string name;
    std::string help;
    std::string timeUnit = "turn";
    std::string distance = "straight";
    std::string takeover = "abort_first"; // or "abort_last": after the successor was ticked, as in BehaviorTree.CPP
    Vocabulary vocabulary;
    std::vector<Team> teams;
    std::vector<Parameter> parameters;
    std::vector<Variable> variables;
    std::vector<TeamValue> teamValues;
    std::vector<Assessment> assessments;
    std::vector<Node> considerations; // for `use` nodes; the id is the name
    std::vector<Graph> graphs;
    std::vector<Brain> brains;
    std::vector<Kind> kinds;
    std::vector<Scenario> scenarios; // the first is the default
    std::vector<GraphLayout> layout;
    std::string up = "z"; // or "y": the axis that rings and grids of places lie across
    std::vector<Include> includes;
    std::vector<GraphSlot> graphSlots; // not `slots`, which is a macro of Qt
    std::vector<BrainTest> tests;
    Json unknown;
    std::shared_ptr<const Origins> origins; // in no file: set when included files are joined; see core/includes
    bool operator==(const Project&) const = default;
};

// A node's setting as the text of an expression or a name: a number or true in the file counts as its spelling.
std::string settingText(const Json& value);

} // namespace nerve
