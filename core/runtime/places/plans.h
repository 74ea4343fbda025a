// Questions that may wait for the host, and searches for places, as compiled.
#pragma once

#include "core/runtime/placement.h"

namespace nerve::runtime {

// A call of a query, or of one of the two generators of places.
struct Call {
    enum Form : std::uint8_t { ofQuery, ring, grid };

    Form form = ofQuery;
    std::uint32_t query = nowhere;
    Range arguments; // of Brain::arguments
};

// The start of a row of places. The query's fields follow, and then the cells of the assessment.
enum PlaceCell : std::uint32_t { placeAtCell, placeStepCell = placeAtCell + 3, fixedPlaceCells };

// What an assessment of places has besides an ordinary one.
struct Search {
    // One for each column. Filters are columns too, and stand as early as their cost allows.
    struct Step {
        bool isFilter = false;
        std::uint32_t calls = 0;      // of queries, counting those in a summary once
        Call slow;                    // if the column is a call of a slow query
        std::uint32_t askingCell = 0; // then, in the row: the ticket, followed by the arguments
    };

    Call source;
    std::optional<Call> standIn; // a generator, with the query's parameters in scope
    std::vector<Step> steps;
    std::uint32_t focusCell = 0;
    std::vector<std::uint32_t> nodes; // that run it
};

// A row is the time of asking, the arguments and the answer.
struct QueryCache {
    TablePlace table; // a capacity of 0 if the query has none
    double age = 0;
};

} // namespace nerve::runtime
