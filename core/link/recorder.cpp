#include "core/link/recorder.h"

#include "core/api/objects.h"
#include "core/link/blocks.h"

namespace nerve::link {

Recorder::Recorder(NerveWorld& world, std::optional<Reel> reel) : m_world(world), m_reel(std::move(reel)) {
    if (m_reel) {
        m_reel->noteProgram(programRecord(*world.program));
        m_reel->startStretch(world, m_scenery);
    }
    streamTo(nullptr);
}

Recorder::~Recorder() {
    m_world.tap = nullptr;
}

void Recorder::name(NerveEntity entity, std::string_view name) {
    constexpr std::size_t spareNames = 1024;
    const runtime::Population& population = m_world.state.population;
    if (m_scenery.names.size() > 2 * population.byEntity().size() + spareNames)
        std::erase_if(m_scenery.names, [&](const auto& named) { return !population.withEntity(named.first); });
    m_scenery.names[entity] = name;
    if (m_world.tap)
        m_main.records.add(Op::name, entity, 0, 0, {}, {name});
}

void Recorder::setMap(const NerveLinkMap& map) {
    RecordWriter out;
    out.add(Op::map, NERVE_NO_ENTITY, map.width, 0,
            std::array{nerve_vector(map.origin.x, map.origin.y, map.origin.z),
                       nerve_number(map.tile_size > 0 ? map.tile_size : 1)},
            {{map.tiles, std::size_t{map.width} * map.height}});
    if (std::exchange(m_scenery.map, out.bytes()) != out.bytes() && m_world.tap)
        m_main.records.takeFrom(out);
}

void Recorder::streamTo(std::string* stream) {
    flush();
    m_stream = stream;
    m_world.tap = m_stream || m_reel ? static_cast<Tap*>(this) : nullptr;
    forgetWhatWasSet();
    if (!stream)
        return;
    RecordWriter state;
    writeState(state, m_world);
    *stream += openingOf(captureMark);
    appendBlock(*stream,
                programRecord(*m_world.program) + surroundingsOf(m_world, m_scenery) + std::string(state.bytes()));
    m_hasThought = false;
}

bool Recorder::endFrame() {
    if (m_hasThought)
        m_main.records.add(Op::frame);
    if (m_stream)
        flush();
    return std::exchange(m_hasThought, false);
}

std::string Recorder::capture() {
    flush();
    return m_reel->capture();
}

void Recorder::pass(std::string_view records) {
    if (m_reel)
        m_reel->add(records);
    if (m_stream)
        appendBlock(*m_stream, records);
}

void Recorder::flush() {
    pass(m_main.records.bytes());
    m_main.records.clear();
}

void Recorder::flushIfLong() {
    constexpr std::size_t longBlock = std::size_t{32} << 10U;
    if (m_main.records.bytes().size() > longBlock)
        flush();
}

void Recorder::forgetWhatWasSet() {
    m_noted.clear();
    m_factCount = m_world.program->compiled.schema.factSlots.size();
}

void Recorder::forgetWhatWasSet(const runtime::Agent& agent) {
    if (const std::size_t first = agent.index * m_factCount; first < m_noted.size())
        std::fill_n(&m_noted[first], m_factCount, 0);
}

void Recorder::called(api::Call call, NerveEntity entity, std::uint32_t id, std::uint32_t number, Values values,
                      Texts texts) {
    m_main.records.add(opOf(call), entity, id, number, values, texts);
    flushIfLong();
}

void Recorder::created(const runtime::Agent& agent) {
    forgetWhatWasSet(agent);
    called(api::Call::create, agent.entity(), agent.kind + 1, 0, {}, {});
}

// The first is noted even if it changes nothing, as under an edited project it might.
void Recorder::set(const runtime::Agent& agent, NerveFact fact, std::uint32_t row, const NerveValue& value,
                   bool wasSo) {
    const std::size_t first = agent.index * m_factCount;
    if (first >= m_noted.size()) [[unlikely]]
        m_noted.resize(first + m_factCount);
    std::uint8_t& noted = m_noted[first + fact.id - 1];
    const auto bit = static_cast<std::uint8_t>(row < 8 ? 1U << row : 0);
    if (wasSo && (noted & bit) != 0)
        return;
    noted |= bit;
    m_main.records.add(opOf(api::Call::set), agent.entity(), fact.id, row, {&value, 1});
    flushIfLong();
}

void Recorder::began(std::int64_t time) {
    if (const std::size_t slots = m_world.state.population.allSlots().size(); slots > m_lanes.size()) {
        m_lanes.resize(slots);
        m_listed.resize(slots);
    }
    if (m_reel)
        m_reel->noteTime(time);
    m_main.records.add(Op::begin, NERVE_NO_ENTITY, 0, 0, std::array{nerve_number(static_cast<double>(time))});
}

void Recorder::ended() {
    for (const std::uint32_t slot : std::span(m_listed).first(m_listedCount.exchange(0))) {
        m_lanes[slot].isListed = false;
        m_main.records.takeFrom(m_lanes[slot].records);
        flushIfLong();
    }
    m_main.records.add(Op::end);
    m_hasThought = true;
    if (!m_reel || !m_reel->isStretchDue(m_main.records.bytes().size()))
        return flushIfLong();
    flush();
    m_reel->startStretch(m_world, m_scenery);
    forgetWhatWasSet();
}

void Recorder::replaced(const runtime::Agent* agent, bool isNewProgram) {

    if (isNewProgram) {
        ++m_programCount;
        flush();
        std::string program = programRecord(*m_world.program);
        pass(program);
        if (m_reel)
            m_reel->noteProgram(std::move(program));
        writeBindings(m_main.records, m_world);
    }
    writeState(m_main.records, m_world, agent);
    flushIfLong();
    if (agent)
        forgetWhatWasSet(*agent);
    else
        forgetWhatWasSet();
}

void Recorder::ticked(const runtime::Agent& agent, NerveResult result) {
    const TickForm form = agent.brain->isDirector ? TickForm::director
                          : agent.brain->isTeam   ? TickForm::team
                          : m_world.listing       ? TickForm::turn
                                                  : TickForm::plain;
    Lane& lane = laneOf(agent);
    lane.records.add(Op::tick, agent.entity(), static_cast<std::uint32_t>(form) << 2U | result,
                     static_cast<std::uint32_t>(std::min<std::size_t>(m_world.effects.size(), UINT32_MAX)));
    if (agent.thinking && !std::exchange(lane.isListed, true))
        m_listed[m_listedCount.fetch_add(1, std::memory_order_relaxed)] = agent.index;
}

void Recorder::acted(const runtime::Agent& agent, const NerveActionCall& call, NerveResult result) {
    const Acted acted{call.action.id, call.phase,
                      result == NERVE_SUCCESS || result == NERVE_RUNNING ? result : NERVE_FAILURE};
    const std::uint32_t key = keyOf(call.phase, {call.arguments, call.argument_count});
    if (call.output_count == 0 && call.reason->type == NERVE_ABSENT)
        return laneOf(agent).records.add(Op::act, call.entity, acted.id(), key);
    std::array<NerveValue, runtime::maxArguments + 1> values{*call.reason};
    std::copy_n(call.outputs, call.output_count, &values[1]);
    laneOf(agent).records.add(Op::act, call.entity, acted.id(), key, std::span(values).first(call.output_count + 1));
}

void Recorder::answered(const runtime::Agent& agent, const NerveQueryCall& call, const NerveValue& answer) {
    if (Lane& lane = laneOf(agent); !lane.isMuted)
        lane.records.add(Op::answer, call.entity, call.query.id,
                         keyOf(call.phase, {call.arguments, call.argument_count}), {&answer, 1});
}

void Recorder::found(const runtime::Agent& agent, const NerveVector& place, Values fields) {
    std::array<NerveValue, runtime::maxArguments + 1> values{nerve_vector(place.x, place.y, place.z)};
    std::copy(fields.begin(), fields.end(), &values[1]);
    if (Lane& lane = laneOf(agent); !lane.isMuted)
        lane.records.add(Op::place, agent.entity(), 0, 0, std::span(values).first(fields.size() + 1));
}

void Recorder::watching(const runtime::Agent& agent, bool begins) {
    laneOf(agent).isMuted = begins;
}

} // namespace nerve::link
