#include "tests/fuzz/any_game.h"

#include "core/api/objects.h"
#include "core/base/text.h"
#include "tests/fuzz/target.h"

namespace nerve::fuzz {
namespace {

constexpr NerveEntity mostEntities = 10;

} // namespace

AnyGame::AnyGame(const NerveProgram& program) : m_program(program) {
    NerveWorld* created = nullptr;
    require(nerve_world_create(&program, nullptr, &created) == NERVE_OK, "a program that loads makes a world");
    m_world.reset(created);
    const NerveActionFn act = [](void* game, const NerveActionCall*) {
        return static_cast<NerveResult>(std::min(static_cast<AnyGame*>(game)->below(4), 2U));
    };
    const NerveQueryFn reply = [](void* game, const NerveQueryCall* call) {
        return static_cast<AnyGame*>(game)->answer(*call);
    };
    const Vocabulary& vocabulary = program.source.vocabulary;
    for (const Action& action : vocabulary.actions)
        if (!action.standIn)
            nerve_bind_action(created, nerve_find_action(&program, action.name.c_str()), act, this);
    for (const Query& query : vocabulary.queries)
        if (query.standIn.isNull())
            nerve_bind_query(created, nerve_find_query(&program, query.name.c_str()), reply, this);
}

NerveValue AnyGame::answer(const NerveQueryCall& call) {
    const NerveVector spot{1.0 * below(9), 1.0 * below(9), 0};
    if (call.ticket != 0 && below(2) == 0)
        return nerve_pending();
    while (call.places && below(4) != 0)
        nerve_add_place(&call, {spot.x, 1.0 * below(9), 0}, nullptr, 0);
    const Query* query = findNamed(m_program.source.vocabulary.queries, call.name);
    return !query || query->type == "bool" ? nerve_bool(below(4) != 0)
           : query->type == "number"       ? nerve_number(spot.x)
                                           : nerve_vector(spot.x, spot.y, 0);
}

std::vector<NerveAgent> AnyGame::agents() const {
    std::vector<NerveAgent> all;
    for (NerveEntity entity = 0; entity < mostEntities; ++entity)
        if (NerveAgent agent{}; nerve_find_agent(world(), entity, &agent) == NERVE_OK)
            all.push_back(agent);
    return all;
}

void AnyGame::populate() {
    const Project& source = m_program.source;
    for (NerveEntity entity = 0; entity < std::min<NerveEntity>(mostEntities, 2 * source.kinds.size()); ++entity) {
        NerveAgent agent{};
        const std::string& kind = source.kinds[entity % source.kinds.size()].name;
        nerve_agent_create(world(), nerve_find_kind(&m_program, kind.c_str()), entity, &agent);
        NerveValue team{};
        if (!source.teams.empty())
            nerve_find_member(&m_program, "Team", source.teams[below(16) % source.teams.size()].name.c_str(), &team);
        nerve_set(world(), agent, nerve_find_fact(&m_program, "team"), team);
        nerve_set(world(), agent, nerve_find_fact(&m_program, "position"), nerve_vector(below(9), below(9), 0));
    }
}

void AnyGame::play(int rounds) {
    const std::vector<NerveAgent> all = agents();
    for (int round = 0; round < rounds && !all.empty(); ++round) {
        const NerveAgent someone = all[below(mostEntities) % all.size()];
        const NerveSound sound{.source = someone, .radius = 8};
        nerve_post_job(world(), someone, {1 + below(3)}, nerve_absent(), nullptr, 0);
        nerve_post_event(world(), someone, {1 + below(3)}, nullptr, 0);
        nerve_make_sound(world(), &sound);
        // A save may have any time.
        const auto time = static_cast<std::int64_t>(m_world->state.shared[expr::timeCell].number()) + 1;
        nerve_begin(world(), time);
        nerve_tick_many(world(), all.data(), all.size(), nullptr);
        nerve_end(world());
        for (const NerveAgent agent : all) {
            std::array<NerveEffect, 4> effects{};
            std::size_t count = 0;
            nerve_tick_team(world(), agent, time);
            nerve_direct(world(), agent, time, effects.data(), effects.size(), &count);
        }
    }
}

std::string AnyGame::save() const {
    std::string text(std::size_t{1} << 17U, '\0');
    std::size_t size = 0;
    while (nerve_world_save(world(), text.data(), text.size(), &size) == NERVE_ERROR_RANGE && size > text.size())
        text.resize(size);
    text.resize(size);
    return text;
}

std::string AnyGame::restore(std::string_view save) {
    NerveError error{};
    if (nerve_world_restore(world(), save.data(), save.size(), &error) == NERVE_OK)
        return {};
    NerveAgent agent{};
    nerve_agent_restore(world(), save.data(), save.size(), &agent, nullptr);
    return std::string("refused: ") + error.message;
}

} // namespace nerve::fuzz
