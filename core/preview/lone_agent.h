// A world that holds one agent of a made-up project, run through nerve.h as a game would.
#pragma once

#include "core/api/owned.h"
#include "core/project/project.h"

namespace nerve::preview {

class LoneAgent {
public:
    static constexpr NerveEntity entity = NerveEntity{1} << 32U;

    // Of the project's first kind. Presets must have been applied.
    static Checked<LoneAgent> create(const Project& project);

    NerveProgram& program() const { return *m_program; }
    NerveWorld* world() const { return m_world.get(); }
    // Looked up each time, as a restore makes the old one stale.
    NerveAgent handle() const;
    NerveFact fact(const std::string& name) const { return nerve_find_fact(m_program.get(), name.c_str()); }

    void tick(std::int64_t time) const;

private:
    api::Owned<NerveProgram> m_program;
    api::Owned<NerveWorld> m_world;
};

} // namespace nerve::preview
