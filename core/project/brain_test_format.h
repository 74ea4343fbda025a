// The keys of tests without a map, in canonical order.
#pragma once

#include "core/project/brain_test.h"
#include "core/project/format_key.h"

namespace nerve::format {

// clang-format off
template <> inline constexpr auto keys<BrainTest> = std::tuple{
    Key{"name", &BrainTest::name, required}, Key{"help", &BrainTest::help}, Key{"kind", &BrainTest::kind, required}};
// clang-format on

} // namespace nerve::format
