#include "core/debug/capture/tape_reader.h"

#include "core/base/encoding.h"
#include "core/base/text.h"
#include "core/project/project_file.h"

#include <cmath>
#include <fmt/format.h>

namespace nerve::debug {
namespace {

using link::Op;
using link::opOf;

constexpr const char* damaged = "is damaged";

// On one line, and whole as UTF-8.
std::string tidyName(std::string_view given) {
    constexpr std::size_t longest = 200;
    std::string name(trim(decodeText(given.substr(0, longest)).value.value_or("")));
    std::ranges::replace_if(
        name, [](char c) { return static_cast<unsigned char>(c) < ' '; }, ' ');
    return name;
}

} // namespace

void TapeReader::fail(std::string fault) {
    if (m_fault.empty())
        m_fault = std::move(fault);
}

void TapeReader::feed(std::string_view bytes) {
    if (m_tape->isClosed() || !m_fault.empty())
        return;
    m_blocks.feed(bytes);
    while (const std::optional<std::string_view> block = m_fault.empty() ? m_blocks.next() : std::nullopt) {
        link::RecordReader reader(*block);
        for (std::string_view rest = *block; const link::Record* record = m_fault.empty() ? reader.next() : nullptr;
             rest = reader.rest())
            take(*record, rest.substr(0, rest.size() - reader.rest().size()));
        if (reader.isDamaged())
            fail(damaged);
    }
    using Fault = link::BlockReader::Fault;
    if (const Fault fault = m_blocks.fault(); fault != Fault::none)
        fail(fault == Fault::stranger ? "is not of Nerve's link"
             : fault == Fault::version
                 ? fmt::format("has another version than {}, which this Nerve reads; use a newer Nerve",
                               int{link::linkVersion})
                 : damaged);
}

void TapeReader::finish() {
    endTick();
    m_tape->close();
}

void TapeReader::take(const link::Record& record, std::string_view bytes) {
    const Op op = record.op;
    if (op > Op::frame)
        return m_aside(record);
    // Queries and actions may be called outside a round too.
    const bool belongsInside = op == Op::tick || op == Op::end;
    const bool isReply = op == Op::act || op == Op::answer || op == Op::place;
    if ((!isReply && belongsInside != m_isThinking) || (!program() && op != Op::program))
        return fail(damaged);
    if ((m_bytes += bytes.size()) > maxTapeBytes)
        return fail(fmt::format("has more inputs than the limit of {} MiB", maxTapeBytes >> 20U));
    if (op == Op::frame) {
        if (m_open)
            m_open->tick.records += bytes;
        return endTick();
    }
    m_round.tick.records += bytes;
    if (op == Op::program) {
        takeProgram(record);
    } else if (op == Op::map) {
        takeMap(record);
    } else if (op == Op::name) {
        m_tape->name(record.entity, tidyName(record.text(0)));
    } else if (op == Op::present || op == opOf(api::Call::create)) {
        takeMember(record);
    } else if (op == opOf(api::Call::bindAction) || op == opOf(api::Call::bindQuery)) {
        const bool isAction = op == opOf(api::Call::bindAction);
        std::set<std::string>& bound = isAction ? m_setting.actions : m_setting.queries;
        const std::string name = nameIn(isAction ? "actions" : "queries", record.id);
        if (record.number != 0 ? bound.insert(name).second : bound.erase(name) > 0)
            m_sharedSetting.reset();
    } else if (op == Op::restore && record.entity == NERVE_NO_ENTITY) {
        endTick();
        if (!std::exchange(m_hasState, true))
            checkFirstState(record.text(0));
    } else if (op == Op::begin) {
        const double time = record.value(0).type == NERVE_NUMBER ? record.value(0).as.number : -1;
        if (!m_hasState || !(time >= 0 && time <= runtime::lastExactTime))
            return fail(damaged);
        m_round.tick.time = static_cast<std::int64_t>(time);
        m_isThinking = true;
    } else if (op == Op::tick) {
        m_round.thinkers.insert(record.entity);
    } else if (op == Op::end) {
        endRound();
    }
}

std::string TapeReader::nameIn(const char* list, std::uint32_t id) const {
    const std::vector<Json>& names = program()->names[list].items();
    return id - 1 < names.size() ? names[id - 1].asText() : std::string();
}

void TapeReader::takeProgram(const link::Record& record) {
    if (++m_programs > maxTapePrograms)
        return fail(fmt::format("changes its program more often than the limit of {}", maxTapePrograms));
    Checked<Json> names = parseJson(record.text(1));
    const Checked<Project> project = readProject(record.text(0), FileKind::runtimeExport);
    Checked<std::shared_ptr<const sim::Prepared>> prepared{std::nullopt, project.diagnostics};
    if (project)
        prepared = sim::prepareForGame(*project);
    if (!names || !prepared)
        return fail(names ? "has an export that cannot be run: " + prepared.diagnostics.errorText() : damaged);
    m_setting.program = std::make_shared<const Tape::Program>(
        Tape::Program{std::string(record.text(0)), std::move(*names), std::move(*prepared)});
    m_setting.actions.clear();
    m_setting.queries.clear();
    m_sharedSetting.reset();
    m_round.tick.firstInput = m_round.tick.records.size();
}

void TapeReader::checkFirstState(std::string_view save) {
    NerveWorld* created = nullptr;
    nerve_world_create(program()->prepared->program.get(), nullptr, &created);
    const api::Owned<NerveWorld> world(created);
    if (NerveError error{}; nerve_world_restore(created, save.data(), save.size(), &error) != NERVE_OK)
        fail(std::string("starts from a state that cannot be restored: ") + error.message);
}

void TapeReader::takeMap(const link::Record& record) {
    const std::string_view tiles = record.text(0);
    const std::size_t height = record.id == 0 ? 0 : tiles.size() / record.id;
    const NerveValue origin = record.value(0);
    const NerveValue size = record.value(1);
    if (record.id > link::maxMapSide || height - 1 >= link::maxMapSide || origin.type != NERVE_VECTOR ||
        size.type != NERVE_NUMBER || !(size.as.number > 0) ||
        !std::isfinite(size.as.number + origin.as.vector.x + origin.as.vector.y + origin.as.vector.z))
        return fail(damaged);
    const NerveVector& at = origin.as.vector;
    Ground ground{.width = static_cast<int>(record.id),
                  .height = static_cast<int>(height),
                  .origin = {at.x, program()->prepared->schema().scope.yIsUp ? at.z : at.y},
                  .tile = size.as.number};
    for (const char tile : tiles.substr(0, record.id * height)) {
        ground.walls.push_back(tile == '#');
        ground.gaps.push_back(tile == '~');
    }
    m_setting.ground = std::make_shared<const Ground>(std::move(ground));
    m_sharedSetting.reset();
}

void TapeReader::takeMember(const link::Record& record) {
    std::string kind = nameIn("kinds", record.id);
    if (!findNamed(program()->prepared->project.kinds, kind))
        return fail(damaged);
    if (m_members.emplace(record.entity, kind).second)
        m_round.newcomers.push_back({record.entity, std::move(kind)});
    if (m_members.size() > sim::maxEntities)
        fail(fmt::format("has had more entities than the limit of {}", sim::maxEntities));
}

void TapeReader::endRound() {
    m_isThinking = false;
    if (!m_sharedSetting)
        m_sharedSetting = std::make_shared<const Tape::Setting>(m_setting);
    Stretch round = std::exchange(m_round, {});
    round.tick.setting = m_sharedSetting;
    if (m_open && (m_open->tick.time != round.tick.time || m_open->tick.setting != round.tick.setting ||
                   std::ranges::any_of(round.thinkers, [&](NerveEntity id) { return m_open->thinkers.contains(id); })))
        endTick();
    if (!m_open) {
        m_open = std::move(round);
        return;
    }
    m_open->tick.records += round.tick.records;
    std::ranges::move(round.newcomers, std::back_inserter(m_open->newcomers));
    m_open->thinkers.merge(round.thinkers);
}

void TapeReader::endTick() {
    if (!m_open)
        return;
    for (Tape::Member& member : m_open->newcomers) {
        const std::string given = m_tape->nameOf(member.id);
        const std::string numbered = fmt::format("{} #{}", given.empty() ? member.kind : given, member.id);
        member.name = given.empty() ? numbered : given;
        for (int tries = 0; !m_takenNames.insert(member.name).second; ++tries)
            member.name = tries == 0 ? numbered : fmt::format("{} ({})", numbered, tries + 1);
    }
    m_open->tick.records.shrink_to_fit();
    if (m_tape->size() < sim::maxTicks)
        m_tape->add(std::move(m_open->tick), std::move(m_open->newcomers));
    else
        fail(fmt::format("has more ticks than the limit of {}", sim::maxTicks));
    m_open.reset();
}

} // namespace nerve::debug
