// Places, from the game and back to it.
#include "core/api/objects.h"
#include "core/api/values.h"
#include "core/base/text.h"
#include "core/runtime/places/place_list.h"
#include "core/runtime/places/searches.h"

using namespace nerve;
using expr::Cell;

namespace {

NervePlace describePlace(const runtime::Assessment& assessment, const Cell* row, bool underWay) {
    const Cell* const at = row + runtime::placeAtCell;
    const Cell passed = row[assessment.memberCell];
    NervePlace place{{at[0].number(), at[1].number(), at[2].number()}, {}, nullptr, underWay && !passed.exists()};
    for (std::size_t i = 0; i < assessment.columns.size(); ++i) {
        const runtime::Formula& column = assessment.columns[i];
        if (passed.isTrue() && column.name == "score")
            place.score = api::toValue(column.type, row + column.cell);
        if (assessment.search->steps[i].isFilter && row[column.cell] == expr::boolCell(false))
            place.rejected_by = column.name.c_str();
    }
    return place;
}

} // namespace

NerveStatus nerve_add_place(const NerveQueryCall* call, NerveVector at, const NerveValue* fields, size_t count) {
    if (!call || !call->places || count > call->places->list.fields.size() || (!fields && count > 0))
        return NERVE_ERROR_ARGUMENT;
    runtime::PlaceList& list = call->places->list;
    api::PackedArguments cells{};
    Cell* end = cells.data();
    for (std::size_t i = 0; i < count; end += list.fields[i++].type.width())
        if (const NerveStatus status = api::toCells(call->places->scope, list.fields[i].type, fields[i], end);
            status != NERVE_OK)
            return status;
    std::array<Cell, 3> point{};
    expr::storeVector(point.data(), at.x, at.y, at.z);
    if (!point[0].exists())
        return NERVE_ERROR_ARGUMENT;
    Cell* const row = list.add(point.data());
    if (row)
        std::copy(cells.data(), end, row + runtime::fixedPlaceCells);
    if (api::Tap* const tap = call->places->tap)
        tap->found(call->places->agent, at, {fields, count});
    return row ? NERVE_OK : NERVE_ERROR_RANGE;
}

NerveStatus nerve_places(NerveWorld* world, NerveAgent agent, const char* assessment, NervePlace* places,
                         size_t capacity, size_t* count) {
    if (count)
        *count = 0;
    return withAgent(world, agent, api::Access::read, [&](const runtime::Agent& found) {
        if (!assessment || !count || (!places && capacity > 0))
            return NERVE_ERROR_ARGUMENT;
        const runtime::Assessment* const named = findNamed(found.brain->assessments, assessment);
        if (!named || !named->search)
            return NERVE_ERROR_NOT_FOUND;
        *count = found.cells[named->table.cell].bits;
        const bool underWay = isUnderWay(found, *named->search);
        for (std::uint32_t i = 0; i < std::min(*count, capacity); ++i)
            places[i] = describePlace(*named, found.cells + named->table.row(i), underWay);
        return NERVE_OK;
    });
}
