// Calls of actions and queries: which of them a test means, and how they read in its reports.
#pragma once

#include "core/runtime/program.h"

#include <nerve.h>

#include <span>

namespace nerve::lab::brain {

struct CallPattern {
    const expr::Signature* signature = nullptr;
    std::vector<std::optional<NerveValue>> arguments; // by parameter; any value fits where there is none

    bool fits(std::string_view name, std::span<const NerveValue> values) const;
};

struct Wording {
    const runtime::Schema* schema = nullptr;
    std::vector<std::string> entities; // by id

    std::string value(const NerveValue& value) const;
    // "flee(from: wolf)"
    std::string call(const CallPattern& pattern) const;
    std::string call(const expr::Signature& signature, std::span<const NerveValue> values) const;
};

} // namespace nerve::lab::brain
