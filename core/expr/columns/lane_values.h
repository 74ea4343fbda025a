// The values that columns are made of. Equal ones are made once, and each is worked out in the outermost loop possible.
#pragma once

#include "core/expr/columns/column_code.h"

#include <map>

namespace nerve::expr {

class LaneValues {
public:
    using Id = std::uint32_t;
    static constexpr Id none = ~Id{0};
    static constexpr Id row = 0;
    // The masks of all lanes and of none. The first is also the absent value, and the second the number 0.
    static constexpr Id yes = 1;
    static constexpr Id no = 2;

    struct Value {
        LaneOp op = LaneOp::reserved;
        std::array<Id, 3> operands{none, none, none};
        std::uint64_t number = 0;
        std::uint32_t depth = 0; // of loops
        bool isAlike = false;    // in all lanes
        Id into = none;          // it has no register of its own, but overwrites that value
        Id next = none;          // a later step that is needed if this is
        std::uint32_t stage = 0; // how many of the outermost loops must have run before it can be known
        bool isCarried = false;  // it depends on what its loop carries
    };

    LaneValues();

    const Value& operator[](Id id) const { return m_values[id]; }
    std::size_t size() const { return m_values.size(); }
    // Each comes after its operands.
    std::vector<Id> order() const;

    Id constant(Cell cell) { return make(LaneOp::constant, none, none, none, cell.bits); }
    Id shared(Expression expression);
    static Expression expressionOf(const Value& shared);
    Id field(Id of, std::uint32_t cell);
    Id compute(LaneOp op, Id a, Id b = none, std::uint32_t number = 0);
    Id select(Id mask, Id then, Id otherwise);
    Id negate(Id mask) { return select(mask, no, yes); }
    Id both(Id a, Id b) { return select(a, b, no); }
    Id isTrue(Id value);

    // Gives the cursor. The loop may be passed over if the mask is empty. An outermost one joins an earlier one over
    // the same rows, so that they share their work, unless one of the values that it `needs` comes of that.
    Id openLoop(Id table, Id mask, std::uint32_t stride, std::span<const Id> needs);
    // A value that the open loop changes from row to row.
    Id carry(Id initial);
    // Gives each carried value its successor, in the lanes of the mask.
    void closeLoop(Id mask, std::span<const std::pair<Id, Id>> successors);

private:
    struct Loop {
        Id cursor;
        Id end;
        std::vector<Id> before;
        std::vector<Id> body;
        std::vector<Id> updates;

        void appendTo(std::vector<Id>& order) const;
    };

    Id make(LaneOp op, Id a, Id b, Id c, std::uint64_t number = 0);
    Id add(const Value& value);
    bool isConstant(Id id) const { return id == none || m_values[id].op == LaneOp::constant; }
    std::optional<Id> fold(LaneOp op, Id a, Id b);
    std::uint32_t depth() const { return static_cast<std::uint32_t>(m_open.size()); }

    std::vector<Value> m_values;
    std::vector<Loop> m_loops;                // the outermost
    std::vector<std::vector<Id>> m_stages{1}; // what comes before each of them, and after the last
    std::vector<Loop> m_open;
    std::map<std::array<std::uint64_t, 3>, Id> m_known;
};

// Keeps what the results need, and gives it registers. Nothing if there are too few.
std::optional<ColumnCode> schedule(const LaneValues& values,
                                   std::span<const std::pair<std::uint32_t, LaneValues::Id>> results);

} // namespace nerve::expr
