// The game's side of its talk with the editor, over any carrier.
#pragma once

#include "core/link/blocks.h"
#include "core/link/record_reader.h"
#include "core/link/recorder.h"
#include "core/link/traps.h"

#include <chrono>

namespace nerve::link {

// An editor that falls this far behind, or says nothing for this long, is dropped.
inline constexpr std::size_t mostBytesUnsent = std::size_t{64} << 20U;
inline constexpr std::chrono::seconds longestSilence{5};

class Conversation {
public:
    Conversation(NerveWorld& world, Recorder& recorder, const NerveLinkConfig& config, const NerveLinkCarrier& carrier);
    Conversation(const Conversation&) = delete;
    Conversation& operator=(const Conversation&) = delete;
    ~Conversation();

    NerveLinkState update();

private:
    // Each of these gives false if the editor is to be dropped.
    bool listen();
    bool obey(const Record& record);
    bool speak();

    void attach();
    void detach();
    void followFrame();
    void reload(std::string_view exported);
    void say(Op op, std::uint32_t id, std::uint32_t number, RecordWriter::Texts texts = {});

    NerveWorld& m_world;
    Recorder& m_recorder;
    NerveLinkConfig m_config;
    NerveLinkCarrier m_carrier;

    BlockReader m_incoming;
    std::string m_outgoing;
    std::size_t m_sent = 0;
    std::size_t m_mostUnsent = 0;
    bool m_isAttached = false;
    std::chrono::steady_clock::time_point m_lastHeard;

    Pace m_pace = Pace::hold;
    std::uint32_t m_order = 0; // the editor's number for the last pace that it set
    Traps m_traps;
    int m_trappedAt = 0; // the recorder's count of programs when those were compiled
};

} // namespace nerve::link
