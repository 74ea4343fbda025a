#include "core/link/conversation.h"

#include "core/api/objects.h"
#include "core/base/file.h"

namespace nerve::link {
namespace {

BlockReader readerOfEditor() {
    constexpr std::size_t aroundAnExport = 64;
    return {editorMark, maxFileBytes + aroundAnExport};
}

} // namespace

Conversation::Conversation(NerveWorld& world, Recorder& recorder, const NerveLinkConfig& config,
                           const NerveLinkCarrier& carrier)
    : m_world(world), m_recorder(recorder), m_config(config), m_carrier(carrier), m_incoming(readerOfEditor()) {}

Conversation::~Conversation() {
    if (m_isAttached) {
        m_recorder.endFrame();
        speak();
    }
    detach();
}

NerveLinkState Conversation::update() {
    if (m_recorder.endFrame() && m_isAttached)
        followFrame();
    if (!listen() || (m_isAttached && !speak()))
        detach();
    return !m_isAttached ? NERVE_LINK_ALONE : m_pace == Pace::hold ? NERVE_LINK_PAUSED : NERVE_LINK_ATTACHED;
}

void Conversation::followFrame() {
    if (std::exchange(m_trappedAt, m_recorder.programCount()) != m_recorder.programCount())
        m_traps.setAgain(m_world);
    if (!m_traps.check(m_world) && m_pace != Pace::step)
        return;
    m_pace = Pace::hold;
    say(Op::pace, static_cast<std::uint32_t>(m_pace), m_order);
}

// It is held until the editor has set its traps.
void Conversation::attach() {
    m_isAttached = true;
    m_pace = Pace::hold;
    m_recorder.streamTo(&m_outgoing);
    m_mostUnsent = m_outgoing.size() + mostBytesUnsent;
}

void Conversation::detach() {
    if (std::exchange(m_isAttached, false))
        m_recorder.streamTo(nullptr);
    m_incoming = readerOfEditor();
    m_outgoing = std::string();
    m_sent = m_order = 0;
    m_traps = {};
    if (m_carrier.hang_up)
        m_carrier.hang_up(m_carrier.user);
}

// So much and no more in one frame, however fast the peer talks.
bool Conversation::listen() {
    constexpr int mostReads = 16;
    std::array<char, std::size_t{16} << 10U> buffer;
    for (int reads = 0; reads < mostReads; ++reads) {
        const std::ptrdiff_t size = m_carrier.receive(m_carrier.user, buffer.data(), buffer.size());
        if (size < 0 || size > std::ssize(buffer))
            return false;
        if (size == 0)
            break;
        m_lastHeard = std::chrono::steady_clock::now();
        m_incoming.feed({buffer.data(), static_cast<std::size_t>(size)});
    }
    if (m_incoming.hasOpened() && !m_isAttached)
        attach();
    // Of what takes a compiler, only the last counts.
    std::optional<std::string_view> exported;
    std::optional<std::string_view> traps;
    while (const std::optional<std::string_view> block = m_incoming.next()) {
        RecordReader reader(*block);
        while (const Record* record = reader.next()) {
            if (record->op == Op::text)
                (record->id == static_cast<std::uint32_t>(Topic::reload) ? exported : traps) = record->text(0);
            else if (!obey(*record))
                return false;
        }
        if (reader.isDamaged())
            return false;
    }
    if (exported)
        reload(*exported);
    if (traps) {
        m_trappedAt = m_recorder.programCount();
        m_traps.set(m_world, *traps);
    }
    return m_incoming.fault() == BlockReader::Fault::none &&
           (!m_isAttached || std::chrono::steady_clock::now() - m_lastHeard < longestSilence);
}

bool Conversation::obey(const Record& record) {
    if (record.op != Op::pace || record.id > static_cast<std::uint32_t>(Pace::step))
        return record.op == Op::ping;
    m_pace = static_cast<Pace>(record.id);
    m_order = record.number;
    say(Op::pace, record.id, m_order);
    return true;
}

void Conversation::reload(std::string_view exported) {
    NerveProgram* program = nullptr;
    NerveError error{"the game takes no edits: its NerveLinkConfig has no function `reloaded`"};
    if (!m_config.reloaded || nerve_program_load(exported.data(), exported.size(), &program, &error) != NERVE_OK ||
        nerve_world_reload(&m_world, program, nullptr, &error) != NERVE_OK) {
        nerve_program_destroy(program);
        return say(Op::text, static_cast<std::uint32_t>(Topic::refused), 0, {error.message});
    }
    m_trappedAt = m_recorder.programCount();
    m_traps.setAgain(m_world);
    m_config.reloaded(m_config.user, program);
    m_recorder.endFrame();
    say(Op::text, static_cast<std::uint32_t>(Topic::reloaded), 0);
}

void Conversation::say(Op op, std::uint32_t id, std::uint32_t number, RecordWriter::Texts texts) {
    RecordWriter out;
    out.add(op, NERVE_NO_ENTITY, id, number, {}, texts);
    appendBlock(m_outgoing, out.bytes());
}

bool Conversation::speak() {
    while (m_sent < m_outgoing.size()) {
        const std::size_t rest = m_outgoing.size() - m_sent;
        const std::ptrdiff_t size = m_carrier.send(m_carrier.user, m_outgoing.data() + m_sent, rest);
        if (size < 0 || static_cast<std::size_t>(size) > rest)
            return false;
        if (size == 0)
            break;
        m_sent += size;
    }
    // Not at once, so that a long queue is not moved in every frame.
    if (m_sent >= m_outgoing.size() / 2)
        m_outgoing.erase(0, std::exchange(m_sent, 0));
    return m_outgoing.size() - m_sent <= m_mostUnsent;
}

} // namespace nerve::link
