// A compiled project: immutable, and shared by every agent and world that runs it.
#pragma once

#include "core/expr/columns/column_code.h"
#include "core/expr/compile.h"
#include "core/runtime/layout.h"
#include "core/runtime/node.h"
#include "core/runtime/placement.h"
#include "core/runtime/places/plans.h"
#include "core/runtime/utility/appraiser.h"

#include <algorithm>
#include <array>
#include <memory>

namespace nerve::runtime {

// Something that the host can set: an attribute, a table, a field of a table ("weapons.ammo") , a parameter or a
// variable.
struct Slot {
    enum class Form : std::uint8_t { attribute, table, field, parameter, variable };

    std::string name;
    Form form = Form::attribute;
    expr::Type type;
    std::uint32_t table = nowhere;          // of a table or a field
    std::uint32_t cell = 0;                 // in the agent's block; for a field, in its row
    std::uint32_t propCell = nowhere;       // the same in a prop, unless it is private
    expr::Space space = expr::Space::agent; // whose block the cell is in
};

struct CellRun {
    std::uint32_t from;
    std::uint32_t to;
    std::uint32_t count;
};

inline void copyRuns(const std::vector<CellRun>& runs, const expr::Cell* from, expr::Cell* to) {
    for (const CellRun& run : runs)
        for (std::uint32_t i = 0; i < run.count; ++i) // too few to be worth a call of memmove
            to[run.to + i] = from[run.from + i];
}

struct Table {
    std::string name;
    std::uint32_t capacity = 0;
    std::vector<expr::Cell> newRow;   // the declared fields with their defaults
    std::uint32_t propCell = nowhere; // where a prop holds its copy
    std::uint32_t propStride = 0;
    std::vector<CellRun> perceived; // from a row to a row of that copy
};

// Each of the two places is a bool followed by the arguments.
struct EventPlace {
    expr::Signature signature;
    std::uint32_t arrived = 0;
    std::uint32_t waiting = 0;
};

struct JobType {
    std::string name;
    expr::Signature signature;
    double priority = 0;
};

struct TeamValue {
    enum Summary : std::uint8_t { sum, mean, min, max };

    std::string name;
    Summary summary = sum;
    std::uint32_t cell = 0; // in the team's block
};

struct ActionTraits {
    bool endsTurn = false;
    bool slowAbort = false;
    std::uint64_t channels = 0; // a bit for each
};

// All claim nodes with one name draw on the same room.
struct ClaimType {
    enum Scope : std::uint8_t { team, squad, world };

    std::string name;
    Scope scope = team;
};

// Its binding is a parameter, whose type is an enumeration of the graphs that it can ever hold.
struct GraphSlot {
    std::string name;
    std::uint32_t fact = 0;
};

// What the vocabulary, the teams and the parameters come to. It is the same for every kind.
struct Schema {
    expr::Scope scope; // only the enumerations and queries
    std::vector<Slot> factSlots;
    std::vector<Table> tables;
    std::vector<expr::Signature> actions;
    std::vector<ActionTraits> actionTraits;
    // These two of the agent's cells exist only in a project that has a use for them.
    std::uint32_t failureReasonCell = nowhere;
    std::uint32_t squadCell = nowhere;
    std::uint32_t reasonEnumeration = nowhere;
    std::vector<ClaimType> claims;
    std::vector<GraphSlot> graphSlots;
    std::vector<EventPlace> events;
    std::vector<JobType> jobs;
    std::uint32_t jobEnumeration = nowhere; // only a project with jobs has it
    std::vector<TeamValue> teamValues;
    std::vector<expr::Cell> newWorld;
    std::vector<expr::Cell> newTeam;
    std::vector<expr::Cell> newAgent; // the cells that every kind has, with their defaults
    std::vector<expr::Cell> newProp;
    std::uint32_t firstMarkCell = 0; // a prop's marks come last, and are not passed on
    std::vector<Formula> marks;
    std::vector<CellRun> perceived; // from an agent's block to a prop
    std::vector<Faction> relations; // by pair of teams, row by row
    // In every agent's block, if any brain has cones: its trail, and the latest passage when it last looked.
    std::uint32_t trailCell = nowhere;
    std::uint32_t lookedCell = nowhere;
    bool tileDistance = false;
    bool abortFirst = true;

    std::size_t teamCount() const { return scope.enumerations[teamEnumeration].members.size(); }
    // Among the world's shared cells. The block after the last team's is for those without one.
    std::size_t teamBlock(std::size_t team) const { return newWorld.size() + team * newTeam.size(); }
};

// The names that one place adds to its brain's scope, for expressions that are compiled later.
struct LocalNames {
    std::vector<expr::RowBinding> rows;
    std::shared_ptr<const expr::Symbols> symbols;
};

// An assessment's formulas for several rows at a time.
struct WholeColumns {
    expr::ColumnCode filter;
    expr::ColumnCode columns;
};

// Its columns are extra cells at the end of the rows that it is over, so its memory moves and ends with them.
struct Assessment {
    TablePlace table; // a stride of 0 if it has summaries only
    expr::Expression filter;
    std::uint32_t memberCell = 0; // true in the rows that passed the filter
    std::vector<Formula> columns; // in an order in which each finds what it needs
    std::vector<Formula> summaries;
    std::string name;
    std::optional<Search> search; // if it is of places, which a node has assessed on demand
    std::uint32_t view = 0;       // among the tables of the scope
    LocalNames names;
    std::uint32_t endCell = 0; // of its columns in a row
    bool scoresProps = false;
    std::optional<WholeColumns> whole;

    bool isOver(const TablePlace& place) const { return table.stride > 0 && table.cell == place.cell; }
};

// The most that an expression depends on.
enum class Reads : std::uint8_t { nothing, own, shared, queries };

struct Senses {
    struct Cone {
        expr::Expression range;
        expr::Expression halfAngle;
        expr::Expression dwell;
        std::optional<double> cosine; // of a half angle that is a constant
    };

    std::vector<Cone> cones;
    expr::Expression forgetOrphaned;
    expr::Expression forgetAssumed;
    expr::Expression hearing;
    std::optional<expr::Expression> acknowledge; // these two are tests of the current row
    std::optional<expr::Expression> forget;
    Reads hearingReads = Reads::nothing;
    // These two take room only if a cone has a dwell.
    TablePlace timers;
    std::uint32_t watchedCell = nowhere; // in a prop's row: since when the place of an assumed one has been in view
};

// A node's setting after compilation. By the SettingKind of its descriptor, `index` is an option, a toggle, an action,
// an event (`count` is then its width), a state among its machine's children, a job, a kind, a mark, a claim, a slot,
// an assessment, an entry of Brain::rows or calls, or with `count` a range of Brain::arguments, assignments (for
// outputs, ports and a variable too) or points.
struct NodeSetting {
    expr::Expression expression;
    std::uint32_t index = 0;
    std::uint32_t count = 0;
    expr::Type type;
    bool given = false;

    Range range() const { return {index, count}; }
};

struct Assignment {
    expr::Expression value;
    std::uint32_t cell = 0; // of the agent: its own variable, or an entry of its outbox
    std::uint32_t width = 1;
    std::uint32_t flag = nowhere; // of that entry
};

enum class Audience : std::uint8_t { self, team, everyone, squad };

// A write or an event that waits in the agent's block until the tick ends: a bool, followed by the value or the
// arguments.
struct OutboxEntry {
    std::uint32_t flag = 0;
    std::uint32_t width = 0;
    expr::Address target = 0;
    std::uint32_t event = nowhere;
    Audience audience = Audience::self;
};

struct StandIn {
    expr::Expression duration;
    expr::Expression succeeds;
    Range effects;
    expr::Expression reason;
    expr::Expression windDown;
};

// What traces and saves need to know of a node, and a tick does not.
struct NodeSource {
    std::string graph;
    std::string id;
    std::string type;
    std::uint32_t use = 0;
    // Those of its behaviour, unless `prepare` changed them.
    std::span<const Memory> memory;
    Running running = Running::plain;
    std::vector<Kept> kept; // besides its memory
    LocalNames names;
};

// A graph as a root of a brain, or under one subtree node.
struct GraphUse {
    struct Variable {
        std::string name;
        expr::Type type;
        std::uint32_t cell = 0;
    };

    std::string graph;
    std::uint32_t outer = nowhere;
    std::string step;                // the id of that node, or a root's name
    std::vector<Variable> variables; // and the ports that have cells of their own
};

struct RowsSetting {
    expr::Rows rows;
    std::uint32_t cell = 0; // of the agent: the address of the current row
    bool overProps = false;
    // Of a choice: the filter, the label and the input of each appraiser, a column at a time.
    std::optional<expr::ColumnCode> inputs;
};

struct JobQueue {
    TablePlace table;             // a capacity of 0 without a job queue node
    std::uint32_t postedCell = 0; // these two count, and follow the table
    std::uint32_t refusedCell = 0;
    std::vector<std::uint32_t> nodes; // by job: the node that does it, or `nowhere`
    TablePlace postings;              // what the agent has posted during this tick; absent outside one
};

// A graph of a brain that has uninterruptible nodes.
struct Commitments {
    std::uint32_t root = 0;
    std::vector<std::uint32_t> nodes; // the inner before the outer
    std::uint32_t missedCell = 0;     // a bool for each event
};

// A brain with the memory layout of the agents that have it.
struct Brain {
    expr::Code code;
    std::vector<Node> nodes; // the children of each lie side by side
    std::vector<NodeSetting> settings;
    std::vector<std::uint32_t> roots;
    std::vector<expr::Expression> arguments;
    std::vector<RowsSetting> rows;
    std::vector<Assignment> assignments;
    std::vector<OutboxEntry> outbox;
    std::vector<Appraiser> appraisers; // those of a choice lie side by side
    std::vector<CurvePoint> points;
    std::vector<std::optional<StandIn>> actionStandIns;
    std::vector<expr::Expression> queryStandIns;
    std::vector<expr::Expression> teamTerms;                    // by team value
    std::vector<std::pair<std::uint32_t, expr::Cell>> defaults; // of the graphs' variables, by cell
    std::vector<Assessment> assessments;
    std::uint32_t salience = nowhere; // the assessment that scores props
    Senses senses;
    TablePlace props; // with room for one more than its capacity, in which a newcomer is scored
    std::vector<TablePlace> tables;
    JobQueue jobs;

    bool isDirector = false;
    bool isTeam = false;
    std::uint32_t memberCell = nowhere; // in a team brain's props
    // The nodes that must be found without a tick reaching them.
    std::vector<std::uint32_t> slowActions;
    std::vector<std::uint32_t> channelActions;
    std::vector<std::uint32_t> claimNodes;
    std::vector<Commitments> commitments;
    std::vector<std::vector<std::uint32_t>> slotGraphs; // by slot: the members that it can be bound to here
    std::vector<Call> calls;
    std::vector<QueryCache> caches; // by query; empty if none has one
    expr::Expression queryBudget;
    std::vector<KeptTable> keptTables;         // of places, and the caches
    std::vector<Formula> insights;             // a director's or a team's, as cells of its props
    std::uint32_t firstInsight = 0;            // where they stand in the next list
    std::vector<expr::Expression> disclosures; // this brain's answers to the insights of all directors
    std::uint32_t cellCount = 0;
    std::uint32_t stateCount = 0;

    std::vector<NodeSource> sources; // by node
    std::vector<GraphUse> uses;
    expr::Scope scope; // for expressions that are compiled later

    bool isBodiless() const { return isDirector || isTeam; }
    std::uint32_t indexOf(const Node& node) const { return static_cast<std::uint32_t>(&node - nodes.data()); }
    NodeSource& sourceOf(const Node& node) { return sources[indexOf(node)]; }
    // Gives the node one more value to keep, right after the last that any was given.
    void keep(const Node& node, std::string name, expr::Type type, bool isTicket = false) {
        sourceOf(node).kept.push_back({std::move(name), type, cellCount, isTicket});
        cellCount += type.width();
    }
};

// Of an action node, whose first setting it is.
inline std::uint32_t actionOf(const Brain& brain, const Node& node) {
    return brain.settings[node.firstSetting].index;
}

struct Kind {
    std::string name;
    std::uint32_t brain = 0;
    std::vector<expr::Cell> newAgent; // up to the end of its own tables
};

struct Program {
    Schema schema;
    std::vector<Brain> brains;
    std::vector<Kind> kinds;
    // Over all brains:
    bool hasProps = false;
    std::size_t mostClaimNodes = 0;
    Reads hearingReads = Reads::nothing;
};

} // namespace nerve::runtime
