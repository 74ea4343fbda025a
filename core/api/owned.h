// Owning pointers to the API's objects, for the tools that host the runtime.
#pragma once

#include "core/base/diagnostic.h"

#include <nerve.h>

#include <memory>

namespace nerve::api {

struct Destroy {
    void operator()(NerveProgram* program) const { nerve_program_destroy(program); }
    void operator()(NerveWorld* world) const { nerve_world_destroy(world); }
    void operator()(NerveWatch* watch) const { nerve_watch_destroy(watch); }
};

template <class T>
using Owned = std::unique_ptr<T, Destroy>;

inline Checked<Owned<NerveProgram>> loadProgram(std::string_view text) {
    NerveProgram* program = nullptr;
    NerveError error{};
    if (nerve_program_load(text.data(), text.size(), &program, &error) != NERVE_OK)
        return Checked<Owned<NerveProgram>>::failure({}, error.message);
    return {Owned<NerveProgram>(program)};
}

// `rows` may be empty.
inline Checked<Owned<NerveWatch>> createWatch(const NerveProgram& program, const std::string& expression,
                                              const std::string& rows = {},
                                              decltype(&nerve_watch_create) create = &nerve_watch_create) {
    NerveWatch* watch = nullptr;
    NerveError error{};
    if (create(&program, expression.c_str(), rows.empty() ? nullptr : rows.c_str(), &watch, &error) != NERVE_OK)
        return Checked<Owned<NerveWatch>>::failure({}, error.message);
    return {Owned<NerveWatch>(watch)};
}

// Empty if the agent lacks a name that the watch uses.
inline std::vector<NerveValue> readWatch(NerveWorld* world, NerveAgent agent, const NerveWatch* watch) {
    std::vector<NerveValue> values(16);
    std::size_t count = 0;
    nerve_watch_read(world, agent, watch, values.data(), values.size(), &count);
    const bool complete = count <= values.size();
    values.resize(count);
    if (!complete)
        nerve_watch_read(world, agent, watch, values.data(), values.size(), &count);
    return values;
}

} // namespace nerve::api
