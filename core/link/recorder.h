// Turns what goes into a world into records, for a capture, for the editor, or for both.
#pragma once

#include "core/link/reel.h"

#include <atomic>
#include <nerve_link.h>
#include <optional>

namespace nerve::link {

class Recorder final : api::Tap {
public:
    Recorder(NerveWorld& world, std::optional<Reel> reel);
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;
    ~Recorder();

    void name(NerveEntity entity, std::string_view name);
    void setMap(const NerveLinkMap& map);

    // Appends an opening to the stream, and from then on the inputs. Null ends that.
    void streamTo(std::string* stream);
    // Passes on what has been noted, and gives whether anyone has thought since the last time.
    bool endFrame();

    // Rises when the world moves to another program.
    int programCount() const { return m_programCount; }
    bool captures() const { return m_reel.has_value(); }
    std::string capture();

private:
    // An agent that thinks has its own, so threads need no lock.
    struct alignas(64) Lane {
        RecordWriter records;
        bool isListed = false;
        bool isMuted = false;
    };

    void called(api::Call call, NerveEntity entity, std::uint32_t id, std::uint32_t number, Values values,
                Texts texts) override;
    void created(const runtime::Agent& agent) override;
    void set(const runtime::Agent& agent, NerveFact fact, std::uint32_t row, const NerveValue& value,
             bool wasSo) override;
    void began(std::int64_t time) override;
    void ended() override;
    void replaced(const runtime::Agent* agent, bool isNewProgram) override;
    void ticked(const runtime::Agent& agent, NerveResult result) override;
    void acted(const runtime::Agent& agent, const NerveActionCall& call, NerveResult result) override;
    void answered(const runtime::Agent& agent, const NerveQueryCall& call, const NerveValue& answer) override;
    void found(const runtime::Agent& agent, const NerveVector& place, Values fields) override;
    void watching(const runtime::Agent& agent, bool begins) override;

    Lane& laneOf(const runtime::Agent& agent) { return agent.thinking ? m_lanes[agent.index] : m_main; }
    void pass(std::string_view records);
    void flush();
    void flushIfLong();
    void forgetWhatWasSet();
    void forgetWhatWasSet(const runtime::Agent& agent);

    Lane m_main;
    NerveWorld& m_world;
    std::optional<Reel> m_reel;
    std::string* m_stream = nullptr;
    Scenery m_scenery;
    std::vector<Lane> m_lanes; // by slot
    std::vector<std::uint32_t> m_listed;
    std::atomic<std::uint32_t> m_listedCount{0};
    // By slot and fact, a bit for each of the first rows: it has been noted, so setting it alike again is no news.
    std::vector<std::uint8_t> m_noted;
    std::size_t m_factCount = 0;
    int m_programCount = 0;
    bool m_hasThought = false;
};

} // namespace nerve::link
