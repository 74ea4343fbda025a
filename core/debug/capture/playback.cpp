#include "core/debug/capture/playback.h"

#include "core/base/text.h"
#include "core/debug/capture/calls.h"

namespace nerve::debug {

using link::Op;
using link::opOf;

Playback::Playback(std::shared_ptr<const Tape> tape, std::shared_ptr<const sim::Prepared> prepared)
    : m_tape(std::move(tape)), m_prepared(std::move(prepared)) {
    NerveWorld* created = nullptr;
    if (nerve_world_create(&program(), nullptr, &created) != NERVE_OK)
        throw std::bad_alloc();
    m_world.reset(created);
    nerve_bind_trace(
        created, [](void* user, const NerveTraceEvent* event) { static_cast<Playback*>(user)->hear(*event); }, this);
}

// The tick begins with a restore, so no harm is done when it plays these again.
void Playback::start() {
    link::RecordReader reader(prepareFor(m_tape->tick(0)));
    for (link::Record* record = reader.next(); record && record->op != Op::begin; record = reader.next())
        play(*record);
    readBodies({});
}

void Playback::takeOver(const Playback& earlier) {
    m_state = earlier.m_state;
    addBodies(m_state.bodies.size());
    for (std::size_t i = 0; i < m_state.bodies.size(); ++i) {
        sim::Body& body = m_state.bodies[i];
        const int kind = indexOfNamed(prepared().project.kinds, m_cast[i]->kind);
        body.kind = std::max(kind, 0);
        body.present = body.present && kind >= 0;
        body.team = -1;
    }
    indexBodies();
    restoreSave(NERVE_NO_ENTITY, earlier.saveMinds());
}

void Playback::restore(const Keyframe& keyframe) {
    rollBackMinds(keyframe);
    m_state = keyframe.state;
    addBodies(m_state.bodies.size());
    indexBodies();
}

void Playback::addBodies(std::size_t castSize) {
    for (std::size_t i = m_cast.size(); i < castSize; ++i) {
        m_cast.push_back(&m_tape->member(i));
        m_members[{m_cast[i]->id, m_cast[i]->kind}] = static_cast<int>(i);
    }
    for (std::size_t i = m_state.bodies.size(); i < castSize; ++i) {
        const int kind = std::max(indexOfNamed(prepared().project.kinds, m_cast[i]->kind), 0);
        const runtime::Brain& brain = prepared().compiled.brains[prepared().compiled.kinds[kind].brain];
        m_state.bodies.push_back(
            {.name = m_cast[i]->name, .kind = kind, .isDirector = brain.isDirector, .isSquad = brain.isTeam});
        m_entities.emplace(m_cast[i]->id, i);
    }
}

void Playback::indexBodies() {
    m_entities.clear();
    for (int entity = 0; entity < std::ssize(m_state.bodies); ++entity)
        if (const NerveEntity id = m_cast[entity]->id; m_state.bodies[entity].present || !m_entities.contains(id))
            m_entities[id] = entity;
}

NerveAgent Playback::agent(int entity) const {
    NerveAgent found{};
    if (entity >= 0 && entity < std::ssize(m_state.bodies) && m_state.bodies[entity].present)
        nerve_find_agent(world(), m_cast[entity]->id, &found);
    return found;
}

int Playback::entityOf(NerveEntity id) const {
    const auto found = m_entities.find(id);
    return found == m_entities.end() ? sim::nobody : found->second;
}

std::string Playback::nameOf(NerveEntity id) const {
    const int entity = entityOf(id);
    const std::string name = entity == sim::nobody ? m_tape->nameOf(id) : m_state.bodies[entity].name;
    return name.empty() ? "#" + std::to_string(id) : name;
}

void Playback::follow(const std::shared_ptr<const Tape::Setting>& setting) {
    const std::shared_ptr<const Tape::Setting> before = std::exchange(m_setting, setting);
    if (before == setting)
        return;
    if (!before || before->program != setting->program)
        m_translation.emplace(*setting->program, prepared());
    const NerveActionFn act = [](void* user, const NerveActionCall* call) {
        Playback& own = *static_cast<Playback*>(user);
        return own.m_isAside ? NERVE_SUCCESS : own.m_replies.act(*call);
    };
    const NerveQueryFn answer = [](void* user, const NerveQueryCall* call) {
        Playback& own = *static_cast<Playback*>(user);
        return own.m_replies.answer(*call, own.m_isAside);
    };
    for (const expr::Signature& action : schema().actions)
        nerve_bind_action(world(), nerve_find_action(&program(), action.name.c_str()),
                          setting->actions.contains(action.name) ? act : nullptr, this);
    for (const expr::Signature& query : schema().scope.queries)
        nerve_bind_query(world(), nerve_find_query(&program(), query.name.c_str()),
                         setting->queries.contains(query.name) ? answer : nullptr, this);
}

std::string_view Playback::prepareFor(const Tape::Tick& tick) {
    const std::string_view inputs = std::string_view(tick.records).substr(tick.firstInput);
    follow(tick.setting);
    addBodies(tick.castSize);
    m_replies.gather(inputs, *m_translation);
    return inputs;
}

void Playback::step() {
    std::vector<bool> wasPresent;
    for (const sim::Body& body : m_state.bodies)
        wasPresent.push_back(body.present);
    m_state.events.clear();
    link::RecordReader reader(prepareFor(m_tape->tick(++m_state.tick)));
    m_isAside = m_isAltered = false;
    m_hasSameResults = true;
    while (link::Record* record = reader.next())
        play(*record);
    m_isAside = true;
    wasPresent.resize(m_state.tick == 0 ? 0 : m_state.bodies.size());
    readBodies(wasPresent);
    if (schema().claims.empty() && m_state.claims.empty())
        return;
    const sim::Identities identities{[this](NerveEntity id) { return entityOf(id); },
                                     [this](NerveEntity id) { return nameOf(id); }};
    for (sim::Event& event : followClaims(world(), program(), identities, m_state.claims))
        report(std::move(event));
}

void Playback::play(link::Record& record) {
    const Op op = record.op;
    if (op == Op::tick) {
        m_turns.push_back({record.entity, static_cast<link::TickForm>(record.id >> 2U & 3U),
                           static_cast<NerveResult>(record.id & 3U), record.number});
    } else if (op == Op::end) {
        think();
    } else if (op == Op::restore) {
        restoreSave(record.entity, record.text(0));
        for (int entity = 0; entity < std::ssize(m_state.bodies); ++entity)
            if (record.entity == NERVE_NO_ENTITY || record.entity == m_cast[entity]->id)
                m_state.bodies[entity].present = false;
    } else if (op == Op::present) {
        notePresence(record.entity, record.id);
    } else if (op == opOf(api::Call::create)) {
        if (NerveAgent created{}; nerve_agent_create(world(), {(*m_translation)(Translation::List::kinds, record.id)},
                                                     record.entity, &created) == NERVE_OK)
            notePresence(record.entity, record.id);
    } else if (op == opOf(api::Call::destroy)) {
        if (nerve_agent_destroy(world(), tracedAgent(record.entity)) == NERVE_OK && entityOf(record.entity) >= 0)
            m_state.bodies[entityOf(record.entity)].present = false;
    } else if (op < Op::program) {
        repeatCall(world(), record, *m_translation);
    }
}

void Playback::restoreSave(NerveEntity id, std::string_view save) {
    const bool wasAside = std::exchange(m_isAside, true);
    NerveAgent restored{};
    const NerveStatus status = id == NERVE_NO_ENTITY
                                   ? nerve_world_restore(world(), save.data(), save.size(), nullptr)
                                   : nerve_agent_restore(world(), save.data(), save.size(), &restored, nullptr);
    m_hasSameResults = m_hasSameResults && status == NERVE_OK;
    m_isAside = wasAside;
}

// A damaged tape may say another kind than the world has, which must not be taken for it.
void Playback::notePresence(NerveEntity id, std::uint32_t capturedKind) {
    const NerveKind kind{(*m_translation)(Translation::List::kinds, capturedKind)};
    NerveAgent found{};
    NerveKind actual{};
    nerve_find_agent(world(), id, &found);
    if (nerve_agent_kind(world(), found, &actual) != NERVE_OK || actual.id != kind.id)
        return;
    const auto member = m_members.find({id, prepared().compiled.kinds[kind.id - 1].name});
    if (member == m_members.end() || member->second >= std::ssize(m_state.bodies))
        return;
    sim::Body& body = m_state.bodies[m_entities[id] = member->second];
    body.present = true;
    body.kind = static_cast<int>(kind.id - 1);
}

// Not valid unless it has a body.
NerveAgent Playback::tracedAgent(NerveEntity id) {
    const int entity = entityOf(id);
    const NerveAgent found = agent(entity);
    // A game may tick what has no brain, and nothing is to be heard of that.
    const sim::Body* const body = entity >= 0 ? &m_state.bodies[entity] : nullptr;
    const bool hasBrain = body && !prepared().project.kinds[body->kind].brain.empty();
    nerve_trace_agent(world(), found, hasBrain && (m_listener.first || body->isBodiless()));
    return found;
}

void Playback::think() {
    alter();
    const std::vector<Turn> turns = std::exchange(m_turns, {});
    if (!turns.empty() && turns.front().form == link::TickForm::turn) {
        std::size_t count = 0;
        nerve_take_turn(world(), tracedAgent(turns.front().id), time(), nullptr, 0, &count);
        return;
    }
    if (!turns.empty() && turns.front().form != link::TickForm::plain)
        return tickBodiless(turns.front());
    std::vector<NerveAgent> agents;
    agents.reserve(turns.size());
    for (const Turn& turn : turns)
        agents.push_back(tracedAgent(turn.id));
    std::vector<NerveResult> results(turns.size());
    nerve_begin(world(), time());
    nerve_tick_many(world(), agents.data(), agents.size(), results.data());
    nerve_end(world());
    m_hasSameResults = m_hasSameResults && std::ranges::equal(results, turns, {}, {}, &Turn::result);
}

void Playback::tickBodiless(const Turn& turn) {
    if (turn.form == link::TickForm::team) {
        nerve_tick_team(world(), tracedAgent(turn.id), time());
    } else {
        std::vector<NerveEffect> effects(std::min<std::size_t>(turn.roomForEffects, sim::maxEntities));
        std::size_t count = 0;
        nerve_direct(world(), tracedAgent(turn.id), time(), effects.data(), effects.size(), &count);
    }
    for (sim::Note& note : std::exchange(m_notes, {}))
        report({.kind = note.kind,
                .actor = entityOf(turn.id),
                .target = entityOf(note.target),
                .amount = wasTaken(world(), note, time()) ? 1.0 : 0.0,
                .thing = std::move(note.thing)});
}

// After the game's own inputs, which would undo it.
void Playback::alter() {
    const bool isFirstRound = !std::exchange(m_isAltered, true);
    for (const sim::CheckedAlteration& alteration : m_alterations) {
        const sim::Alteration& source = alteration.source;
        if (isParameter(schema(), alteration) ? source.tick > m_state.tick
                                              : source.tick != m_state.tick || !isFirstRound)
            continue;
        NerveValue value = valueOf(alteration);
        if (value.type == NERVE_ENTITY)
            value.as.entity = m_tape->member(value.as.entity).id;
        for (int entity = 0; entity < std::ssize(m_state.bodies); ++entity)
            if (!concerns(source, m_state.bodies[entity]))
                continue;
            else if (alteration.fact.slot == runtime::nowhere)
                nerve_set_graph_variable(world(), agent(entity), source.name.c_str(), value);
            else
                nerve_set(world(), agent(entity), nerve_find_fact(&program(), source.name.c_str()), value);
    }
}

void Playback::hear(const NerveTraceEvent& event) {
    const int entity = entityOf(event.entity);
    if (entity == sim::nobody || !m_state.bodies[entity].present)
        return;
    if (m_state.bodies[entity].isBodiless())
        if (std::optional<sim::Note> note = sim::noteOf(event))
            m_notes.push_back(std::move(*note));
    if (!m_listener.first)
        return;
    NerveTraceEvent indexed = event;
    indexed.entity = static_cast<NerveEntity>(entity);
    const bool wasAside = std::exchange(m_isAside, true);
    m_listener.first(m_listener.second, &indexed);
    m_isAside = wasAside;
}

// With no one in `wasPresent`, nothing is reported.
void Playback::readBodies(const std::vector<bool>& wasPresent) {
    const NerveFact alive = nerve_find_fact(&program(), "alive");
    const NerveFact team = nerve_find_fact(&program(), "team");
    for (int entity = 0; entity < std::ssize(m_state.bodies); ++entity) {
        sim::Body& body = m_state.bodies[entity];
        const bool isKnown = entity < std::ssize(wasPresent);
        if (isKnown && body.present != wasPresent[entity])
            report({.kind = body.present ? sim::EventKind::enter : sim::EventKind::leave, .actor = entity});
        if (!body.present)
            continue;
        NerveValue value{};
        nerve_get(world(), agent(entity), alive, &value);
        if (std::exchange(body.alive, value.as.boolean) && !body.alive && isKnown)
            report({.kind = sim::EventKind::death, .target = entity});
        nerve_get(world(), agent(entity), team, &value);
        body.team = value.type == NERVE_MEMBER ? static_cast<int>(value.as.member) : -1;
        body.isItem = body.team < 0 && prepared().project.kinds[body.kind].brain.empty();
    }
}

void Playback::report(sim::Event event) {
    event.tick = m_state.tick;
    m_state.events.push_back(std::move(event));
}

} // namespace nerve::debug
