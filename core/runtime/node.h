// A node of a compiled graph, and the behaviour of each node type.
#pragma once

#include "core/expr/cell.h"
#include "core/nodes/descriptor.h"

#include <cstdint>
#include <span>
#include <string_view>

namespace nerve::runtime {

class Thought;
struct Brain;
struct Node;
struct Option;
struct Schema;

enum class Result : std::uint8_t { success, failure, running, skipped };

// A cell that a node keeps from tick to tick. Saves hold it under this name.
struct Memory {
    // A child is held by its index as a number, or by the index of its state as an integer.
    enum Kind : std::uint8_t { number, count, flag, integer, childIndex, childState };

    std::string_view name;
    Kind kind = number;
};

// What the state of a running node holds.
enum class Running : std::uint8_t {
    plain,        // 1
    child,        // the one child that runs, + 1
    childInTurn,  // the same, with `decidedBit` once an earlier child gave a result other than `skipped`
    testAndChild, // the same as `child`, but the first child may run beside it
    action,       // 1, or `endedTurn` if it has succeeded and waits for the next turn to say so
};

inline constexpr std::uint32_t decidedBit = 0x8000;
inline constexpr std::uint32_t endedTurn = 2;

struct Behaviour {
    Result (*tick)(Thought&, const Node&) = nullptr; // null for a node that its parent reads instead of ticking
    void (*abort)(Thought&, const Node&) = nullptr;  // after its children were aborted
    std::span<const Memory> memory;                  // absent at first
    bool bitForEachChild = false;                    // after those cells, and all set at first
    // Once its children are compiled. It may swap in a quicker way to the same results.
    void (*prepare)(Brain&, Node&) = nullptr;
    double (*appraise)(Thought&, const Node&, const Option&) = nullptr; // of a consideration; NaN is absent
    Running running = Running::plain;
    // Before its children are aborted: binds its row again, as rows move from tick to tick.
    void (*rebind)(Thought&, const Node&) = nullptr;
    // In place of a tick while a branch below may not be interrupted, if it can have other children running beside
    // that.
    void (*holdOn)(Thought&, const Node&) = nullptr;
    // Like `prepare`, for a node whose cells depend on the vocabulary, or that its brain must list.
    void (*enlist)(const Schema&, Brain&, Node&) = nullptr;
    bool onlyLooks = false;   // a leaf that need not wait for an abort to end
    bool endsOnPause = false; // it holds something that an interrupted job must give up
};

// Each agent has a state for each node: 0 while the node is not running; otherwise it is the node's to use.
using NodeState = std::uint16_t;

// Which part of an appraisal a consideration gives. A bonus is a base that adds to the 1 of a choice without bases.
enum class Part : std::uint8_t { multiplier, base, priority, bonus, several };

struct Node {
    Result (*tick)(Thought&, const Node&) = nullptr;
    // With `gated`: unless the first is less than the second, the node would fail at its start and do nothing else.
    // That lets a parent pass over most idle branches for the price of one comparison.
    expr::Address gateLow = 0;
    expr::Address gateHigh = 0;
    bool gated = false;
    bool quiet = false; // it was added by the compiler, and traces only what its child does not
    Role role = Role::behaviour;
    Part part = Part::multiplier;
    // Its index among an agent's states, which is higher than its parent's. Considerations have none, so they can come
    // and go.
    std::uint32_t state = 0;
    std::uint32_t firstChild = 0;
    std::uint32_t childCount = 0;
    std::uint32_t firstSetting = 0; // its settings follow in the order of its descriptor
    std::uint32_t memory = 0;       // the first of its cells in the agent's block
    std::uint32_t parent = 0;
    std::uint32_t prepared = 0;    // whatever `prepare` worked out
    std::uint32_t multipliers = 0; // of a choice
    std::uint32_t weight = 0;      // of a consideration: the index of that setting in the brain, or 0
    double (*appraise)(Thought&, const Node&, const Option&) = nullptr;
    const Behaviour* behaviour = nullptr;
};

// The type under which the compiler wraps a node that has a guard. Its settings are commonSettings(Role::behaviour).
inline constexpr std::string_view guardType = "(guard)";

// Never null: an unknown type does nothing.
const Behaviour* behaviourOf(std::string_view type);

} // namespace nerve::runtime
