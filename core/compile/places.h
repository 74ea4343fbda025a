// Compiles calls that may wait for the host, the tables of places that they fill, and the caches of queries.
#pragma once

#include "core/compile/brain_builder.h"

namespace nerve::compile {

inline constexpr int defaultPlaceCapacity = 32;
inline constexpr int defaultCacheSize = 8;

void layOutCaches(BrainBuilder& builder);

// The query that the whole of the syntax is a call of, or null.
const expr::Signature* queryCalled(const BrainBuilder& builder, const expr::Syntax& syntax);

struct CompiledCall {
    runtime::Call call;
    std::optional<expr::Error> error;
};
CompiledCall compileQueryCall(BrainBuilder& builder, const expr::Syntax& syntax, const expr::Context& context);

// `ring(...)`, `grid(...)` or a query of places. Nothing after reporting why not.
std::optional<runtime::Call> compileSourceOfPlaces(BrainBuilder& builder, const std::string& text,
                                                   const expr::Context& context, const Place& place);
std::optional<runtime::Call> compileStandInOfPlaces(BrainBuilder& builder, const expr::Signature& query);

// Once the graphs are compiled.
void warnOfIdleSearches(BrainBuilder& builder, const Place& place);

// Cheapest first, counting the columns that each needs; equals keep their order.
std::vector<const Formula*> filtersByCost(const BrainBuilder& builder, const Assessment& assessment);

// Of the host's queries.
std::uint32_t callsIn(const expr::Code& code, expr::Expression expression);

} // namespace nerve::compile
