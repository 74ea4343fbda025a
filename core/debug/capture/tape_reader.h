// Cuts the stream of a capture, or of a running game, into the ticks of a tape.
#pragma once

#include "core/debug/capture/tape.h"
#include "core/link/blocks.h"
#include "core/link/record_reader.h"

#include <functional>
#include <unordered_set>

namespace nerve::debug {

inline constexpr std::size_t maxTapeBytes = std::size_t{1} << 30U;
inline constexpr std::size_t maxTapePrograms = 1000;

// A tick ends with the game's frame, or before a begin that has another time or an agent who has thought in it already.
class TapeReader {
public:
    // It hears the records that say nothing of the world.
    using Aside = std::function<void(const link::Record&)>;

    explicit TapeReader(Aside aside) : m_aside(std::move(aside)) {}

    // After a fault, the ticks before it stay and the rest is passed over.
    void feed(std::string_view bytes);
    // Closes the tape.
    void finish();

    std::shared_ptr<const Tape> tape() const { return m_tape; }
    // Null until the stream has said which.
    const Tape::Program* program() const { return m_setting.program.get(); }
    // To follow "the capture" or "the game"; empty if all is well.
    const std::string& fault() const { return m_fault; }
    bool isCutShort() const { return !m_blocks.isBetweenBlocks() || m_isThinking; }

private:
    void take(const link::Record& record, std::string_view bytes);
    void takeProgram(const link::Record& record);
    void takeMap(const link::Record& record);
    void takeMember(const link::Record& record);
    void checkFirstState(std::string_view save);
    std::string nameIn(const char* list, std::uint32_t id) const;
    void endRound();
    void endTick();
    void fail(std::string fault);

    Aside m_aside;
    link::BlockReader m_blocks{link::captureMark, link::maxBlockBytes};
    std::shared_ptr<Tape> m_tape = std::make_shared<Tape>();
    std::string m_fault;
    std::size_t m_bytes = 0;
    std::size_t m_programs = 0;
    bool m_hasState = false;

    Tape::Setting m_setting;
    std::shared_ptr<const Tape::Setting> m_sharedSetting; // null once that has changed
    std::set<std::pair<NerveEntity, std::string>> m_members;
    std::set<std::string> m_takenNames;

    // A round is a begin and an end, with the inputs before them.
    struct Stretch {
        Tape::Tick tick;
        std::vector<Tape::Member> newcomers;
        std::unordered_set<NerveEntity> thinkers;
    };
    Stretch m_round;
    std::optional<Stretch> m_open; // the rounds of a tick that may have more
    bool m_isThinking = false;
};

} // namespace nerve::debug
