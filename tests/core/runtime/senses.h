// A watcher at the origin, for the tests of glimpses, hearing and dwell.
#pragma once

#include "tests/core/fixtures.h"

#include <functional>

namespace nerve::test {

// The kind `it` has these senses and room for four props; a `thing` has no brain.
inline Project sensing(const std::string& senses) {
    return projectFrom(R"(
        `vocabulary`: {`attributes`: [{`name`: `health`, `default`: 100}, {`name`: `ears`, `default`: 1},
                                      {`name`: `bag`, `type`: `table`, `capacity`: 2, `fields`: [{`name`: `mass`}]}],
                       `events`: [{`name`: `alarm`}, {`name`: `need_repair`, `parameters`: [{`name`: `urgency`, `default`: 1}]}]},
        `variables`: [{`name`: `quiet`, `default`: 1, `scope`: `world`}],
        `teams`: [{`name`: `us`}, {`name`: `them`, `enemies`: [`us`]}, {`name`: `allies`, `allies`: [`us`]}, {`name`: `others`}],
        `brains`: [{`name`: `b`, `senses`: {)" +
                       senses + R"(}}],
        `kinds`: [{`name`: `it`, `brain`: `b`, `prop_capacity`: 4}, {`name`: `thing`}])");
}

struct Watcher : Game {
    using Answer = std::function<NerveValue(NerveVector from, NerveVector to)>;

    explicit Watcher(const std::string& senses) : Game(sensing(senses)), me(spawn(1, "it", "us", 0, 0)) {}

    void move(NerveAgent agent, double x, double y) { set(agent, "position", nerve_vector(x, y, 0)); }
    // Through each point, to the last.
    void walk(NerveAgent agent, const std::vector<NerveVector>& path) {
        for (const NerveVector& point : path)
            QCOMPARE(nerve_pass_through(world.get(), agent, point), NERVE_OK);
        move(agent, path.back().x, path.back().y);
    }
    void face(double x) { set(me, "facing", nerve_vector(x, 0, 0)); }
    void sound(const NerveSound& made) { QCOMPARE(nerve_make_sound(world.get(), &made), NERVE_OK); }
    void answer(const char* query, Answer function) {
        const auto callback = [](void* user, const NerveQueryCall* call) {
            return (*static_cast<Answer*>(user))(call->arguments[0].as.vector, call->arguments[1].as.vector);
        };
        nerve_bind_query(world.get(), nerve_find_query(program.get(), query), callback,
                         &(answers[query] = std::move(function)));
    }
    // As in "orphaned 5,0,0".
    std::string belief() {
        const std::string status = read(me, "status", "props");
        return status.empty() ? status : status + " " + read(me, "position", "props");
    }
    std::string look() {
        tick(me);
        return belief();
    }
    std::string ofProps(const std::string& expression) { return read(me, expression, "props"); }

    NerveAgent me;
    std::map<std::string, Answer> answers;
};

} // namespace nerve::test
