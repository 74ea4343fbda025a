// The names under which a save holds the cells that every program has.
#pragma once

#include "core/runtime/program.h"

namespace nerve::runtime::save {

inline constexpr std::string_view formatName = "nerve-save";
inline constexpr int formatVersion = 1;
// In a table's row, beside its fields. No field can have this name.
inline constexpr const char* rowAssessmentsKey = "@assessments";

inline constexpr expr::Type number{expr::Type::number};
inline constexpr expr::Type boolean{expr::Type::boolean};
inline constexpr expr::Type vector{expr::Type::vector};
// Whatever is read with this type is remapped.
inline constexpr expr::Type entity{expr::Type::entity};
// Any other 64-bit integer is written as an entity is: in text, which no JSON reader rounds.
inline constexpr expr::Type integer{expr::Type::entity, 1};

struct Field {
    const char* name;
    std::uint32_t cell;
    expr::Type type;
    bool required = false; // otherwise it is left out while absent
};

inline constexpr Field agentFields[] = {
    {"ticks", tickCountCell, integer, true}, {"last_tick", lastTickCell, number},          {"dt", dtCell, number},
    {"sight_range", sightRangeCell, number}, {"evicted_props", evictedCell, number, true},
};

inline constexpr Field propFields[] = {
    {"entity", propEntityCell, entity, true},
    {"faction", propFactionCell, {expr::Type::enumeration, factionEnumeration}, true},
    {"status", propStatusCell, {expr::Type::enumeration, statusEnumeration}, true},
    {"status_since", propStatusSinceCell, number, true},
    {"status_time", propStatusTimeCell, number},
    {"flags", propFlagsCell, {expr::Type::tags, flagEnumeration}, true},
    {"sensed", propSensedCell, boolean},
    {"in_view", propInViewCell, boolean},
    {"distance", propDistanceCell, number},
    {"salience", propSalienceCell, number},
    {"last_seen", propLastSeenCell, number},
    {"last_heard", propLastHeardCell, number},
    {"call", propCallCell, {expr::Type::enumeration, eventEnumeration}},
    {"call_time", propCallTimeCell, number},
    {"placed_at", propPlacedAtCell, number},
    {"news", propNewsFlagsCell, {expr::Type::tags, flagEnumeration}},
    {"news_passage", propNewsPassageCell, integer},
    {"news_position", propNewsPositionCell, vector},
};

// Beside its name and arguments.
inline constexpr Field jobFields[] = {{"priority", jobPriorityCell, number, true},
                                      {"serial", jobSerialCell, number, true},
                                      {"posted_at", jobPostedAtCell, number, true},
                                      {"started", jobStartedCell, boolean, true}};

inline constexpr Field timerFields[] = {{"entity", timerEntityCell, entity, true},
                                        {"since", timerSinceCell, number, true}};
inline constexpr Field trailFields[] = {{"passage", 0, integer, true}, {"at", 1, vector, true}};

// The slots of a table's fields follow its own.
inline std::span<const Slot> fieldsOf(const Schema& schema, const Slot& table) {
    const Slot* end = &table + 1;
    while (end != schema.factSlots.data() + schema.factSlots.size() && end->form == Slot::Form::field)
        ++end;
    return {&table + 1, end};
}

inline std::string_view fieldName(const Slot& field) {
    return std::string_view(field.name).substr(field.name.find('.') + 1);
}

inline expr::Type typeOf(const Kept& kept) {
    return kept.isTicket ? integer : kept.type;
}

// Of a memory that does not hold a child.
inline expr::Type typeOf(const Memory& memory) {
    return memory.kind == Memory::flag ? boolean : memory.kind == Memory::integer ? integer : number;
}

} // namespace nerve::runtime::save
