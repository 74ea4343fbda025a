// A project, exported and run through nerve.h as a game would.
#pragma once

#include "core/api/owned.h"
#include "core/exchange/runtime_export.h"

#include <array>
#include <cstddef>
#include <cstdlib>
#include <stdexcept>

namespace nerve::bench {

struct Hosted {
    // Its agents are of the project's first kind, and their entities count from 0.
    Hosted(const Project& project, std::size_t count) : agents(count) {
        const Checked<std::string> exported = exportRuntime(project);
        if (!exported)
            throw std::runtime_error(exported.diagnostics.errorText());
        program = std::move(*api::loadProgram(*exported));
        const NerveWorldConfig config{sizeof config, allocate, release, this};
        NerveWorld* created = nullptr;
        nerve_world_create(program.get(), &config, &created);
        world.reset(created);
        const std::size_t before = m_bytes;
        for (std::size_t i = 0; i < count; ++i)
            nerve_agent_create(created, nerve_find_kind(program.get(), project.kinds[0].name.c_str()), i, &agents[i]);
        bytesPerAgent = static_cast<double>(m_bytes - before) / static_cast<double>(count);
    }

    void tickAll(std::int64_t time) const {
        nerve_begin(world.get(), time);
        for (const NerveAgent agent : agents)
            nerve_tick(world.get(), agent, nullptr);
        nerve_end(world.get());
    }

    double propsPerAgent() const {
        std::size_t total = 0;
        for (std::size_t count = 0; const NerveAgent agent : agents) {
            nerve_props(world.get(), agent, nullptr, 0, &count);
            total += count;
        }
        return static_cast<double>(total) / static_cast<double>(agents.size());
    }

private:
    // Each block is preceded by its size, so that what is given back is not counted.
    static constexpr std::size_t header = alignof(std::max_align_t);

    static void* allocate(void* user, std::size_t bytes) {
        auto* const block = static_cast<std::size_t*>(std::malloc(header + bytes));
        static_cast<Hosted*>(user)->m_bytes += * block = bytes;
        return block + header / sizeof bytes;
    }
    static void release(void* user, void* memory) {
        std::size_t* const block = static_cast<std::size_t*>(memory) - header / sizeof(std::size_t);
        static_cast<Hosted*>(user)->m_bytes -= *block;
        std::free(block);
    }

    std::size_t m_bytes = 0;

public:
    api::Owned<NerveProgram> program;
    api::Owned<NerveWorld> world;
    std::vector<NerveAgent> agents;
    double bytesPerAgent = 0;
};

// Adds a node below another, or as the root, and gives its id.
inline std::string addNode(Graph& graph, const std::string& parent, const char* type, Json settings = {}) {
    std::string id = std::to_string(graph.nodes.size());
    (parent.empty() ? graph.root : graph.find(parent)->children.emplace_back()) = id;
    graph.nodes.push_back({id, type, {}, {}, {}, std::move(settings)});
    return id;
}

} // namespace nerve::bench
