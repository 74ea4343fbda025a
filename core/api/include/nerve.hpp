// Nerve's runtime for C++17: owners for the objects of nerve.h, lambdas as callbacks, and errors as values. It needs
// neither exceptions nor RTTI. nerve.h documents each call, and get() gives the handle for those that are not here.
#ifndef NERVE_HPP
#define NERVE_HPP

#include <nerve.h>

#include <functional>
#include <initializer_list>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

// The library's own names are in `nerve`, and a second class of the same name there would break the game's link.
namespace nervepp {

using Bytes = std::vector<unsigned char>;

// True if all went well.
class Status {
public:
    Status(NerveStatus code = NERVE_OK) : m_code(code) {}
    Status(NerveStatus code, const NerveError& error) : m_code(code), m_detail(code == NERVE_OK ? "" : error.message) {}

    explicit operator bool() const { return m_code == NERVE_OK; }
    NerveStatus code() const { return m_code; }
    const char* message() const { return m_detail.empty() ? nerve_status_text(m_code) : m_detail.c_str(); }

private:
    NerveStatus m_code;
    std::string m_detail;
};

// A value, or why there is none. Test it before you read it.
template <class T>
class [[nodiscard]] Result : public Status {
public:
    Result(Status status, T value) : Status(std::move(status)) {
        if (*this)
            m_value.emplace(std::move(value));
    }

    T& operator*() & { return *m_value; }
    const T& operator*() const& { return *m_value; }
    T operator*() && { return std::move(*m_value); }
    T* operator->() { return &*m_value; }
    const T* operator->() const { return &*m_value; }
    T valueOr(T otherwise) const { return m_value.value_or(std::move(otherwise)); }

private:
    std::optional<T> m_value;
};

namespace detail {

// For the calls that fill in one value.
template <class T, class Call>
Result<T> fetch(Call call) {
    T value{};
    const NerveStatus status = call(&value);
    return {status, value};
}

// For those that fill a buffer, and without one tell its size.
template <class List, class Call>
Result<List> fetchAll(Call call) {
    List list;
    size_t size = 0;
    NerveStatus status = call(nullptr, 0, &size);
    if ((status == NERVE_OK || status == NERVE_ERROR_RANGE) && size > 0) {
        list.resize(size);
        status = call(list.data(), list.size(), &size);
    }
    return {status, std::move(list)};
}

} // namespace detail

// Copies share one program, and its worlds and watches keep it alive, so all may be destroyed in any order.
class Program {
public:
    // Takes it over, as from nerve_program_declare() or the live link.
    explicit Program(NerveProgram* owned = nullptr) : m_program(owned, nerve_program_destroy) {}

    static Result<Program> load(std::string_view text) {
        NerveProgram* program = nullptr;
        NerveError error{};
        const NerveStatus status = nerve_program_load(text.data(), text.size(), &program, &error);
        return {{status, error}, Program(program)};
    }
    static Result<Program> loadFile(const std::string& path) {
        NerveProgram* program = nullptr;
        NerveError error{};
        const NerveStatus status = nerve_program_load_file(path.c_str(), &program, &error);
        return {{status, error}, Program(program)};
    }

    const NerveProgram* get() const { return m_program.get(); }

    NerveKind kind(const char* name) const { return nerve_find_kind(get(), name); }
    NerveFact fact(const char* name) const { return nerve_find_fact(get(), name); }
    NerveEvent event(const char* name) const { return nerve_find_event(get(), name); }
    NerveJob job(const char* name) const { return nerve_find_job(get(), name); }
    Result<NerveValue> member(const char* enumeration, const char* name) const {
        return detail::fetch<NerveValue>([&](auto* to) { return nerve_find_member(get(), enumeration, name, to); });
    }
    const char* memberName(NerveValue value) const { return nerve_member_name(get(), value); }

private:
    std::shared_ptr<NerveProgram> m_program;
};

class Watch {
public:
    Watch() = default;

    static Result<Watch> create(const Program& program, const char* expression, const char* rows = nullptr) {
        NerveWatch* created = nullptr;
        NerveError error{};
        const NerveStatus status = nerve_watch_create(program.get(), expression, rows, &created, &error);
        Watch watch;
        watch.m_watch.reset(created, [program](NerveWatch* each) { nerve_watch_destroy(each); });
        return {{status, error}, std::move(watch)};
    }

    const NerveWatch* get() const { return m_watch.get(); }

private:
    std::shared_ptr<NerveWatch> m_watch; // its deleter holds the program
};

// It can be moved, and its callbacks move with it. Only a call that gives a list or a text uses the heap.
class World {
public:
    // An exception that leaves one of these ends the program.
    using Action = std::function<NerveResult(const NerveActionCall&)>;
    using Query = std::function<NerveValue(const NerveQueryCall&)>;
    using Trace = std::function<void(const NerveTraceEvent&)>;

    World() = default;

    // `config.size` is filled in.
    static Result<World> create(const Program& program, NerveWorldConfig config = {}) {
        World world;
        world.m_state = std::make_unique<State>();
        world.m_state->program = program;
        config.size = sizeof config;
        const NerveStatus status = nerve_world_create(program.get(), &config, &world.m_state->world);
        return {status, std::move(world)};
    }

    NerveWorld* get() const { return m_state ? m_state->world : nullptr; }
    Program program() const { return m_state ? m_state->program : Program(); }

    // By name, as a binding outlasts the handles when the world is reloaded. An empty function unbinds.
    Status bindAction(const std::string& name, Action action) {
        const NerveAction handle = nerve_find_action(program().get(), name.c_str());
        return keep("action " + name, std::move(action), [&](void* user) {
            return nerve_bind_action(get(), handle, user ? &relay<NerveResult, NerveActionCall> : nullptr, user);
        });
    }
    Status bindQuery(const std::string& name, Query query) {
        const NerveQuery handle = nerve_find_query(program().get(), name.c_str());
        return keep("query " + name, std::move(query), [&](void* user) {
            return nerve_bind_query(get(), handle, user ? &relay<NerveValue, NerveQueryCall> : nullptr, user);
        });
    }
    Status bindTrace(Trace listener) {
        return keep("trace", std::move(listener), [&](void* user) {
            return nerve_bind_trace(get(), user ? &relay<void, NerveTraceEvent> : nullptr, user);
        });
    }
    Status trace(NerveAgent agent, bool traced = true) { return nerve_trace_agent(get(), agent, traced); }

    Result<NerveAgent> createAgent(NerveKind kind, NerveEntity entity) {
        return detail::fetch<NerveAgent>([&](auto* to) { return nerve_agent_create(get(), kind, entity, to); });
    }
    Result<NerveAgent> findAgent(NerveEntity entity) const {
        return detail::fetch<NerveAgent>([&](auto* to) { return nerve_find_agent(get(), entity, to); });
    }
    Status destroyAgent(NerveAgent agent) { return nerve_agent_destroy(get(), agent); }

    Status set(NerveAgent agent, NerveFact fact, NerveValue value) { return nerve_set(get(), agent, fact, value); }
    Status set(NerveAgent agent, NerveFact fact, double value) { return nerve_set_number(get(), agent, fact, value); }
    // A template, so that a whole number is not taken for a bool, nor a bool for a number.
    template <class Bool, std::enable_if_t<std::is_same_v<Bool, bool>, int> = 0>
    Status set(NerveAgent agent, NerveFact fact, Bool value) {
        return set(agent, fact, nerve_bool(value));
    }
    Status setField(NerveAgent agent, NerveFact field, uint32_t row, NerveValue value) {
        return nerve_set_field(get(), agent, field, row, value);
    }
    Status postEvent(NerveAgent agent, NerveEvent event, std::initializer_list<NerveValue> arguments = {}) {
        return nerve_post_event(get(), agent, event, arguments.begin(), arguments.size());
    }
    Status postJob(NerveAgent agent, NerveJob job, std::initializer_list<NerveValue> arguments = {},
                   NerveValue priority = nerve_absent()) {
        return nerve_post_job(get(), agent, job, priority, arguments.begin(), arguments.size());
    }

    Status begin(int64_t time) { return nerve_begin(get(), time); }
    // Gives the result of the brain's first graph in `result`, which may be null.
    Status tick(NerveAgent agent, NerveResult* result = nullptr) { return nerve_tick(get(), agent, result); }
    Status tick(const std::vector<NerveAgent>& agents) {
        return nerve_tick_many(get(), agents.data(), agents.size(), nullptr);
    }
    Status end() { return nerve_end(get()); }

    Result<NerveValue> read(NerveAgent agent, NerveFact fact) const {
        return detail::fetch<NerveValue>([&](auto* to) { return nerve_get(get(), agent, fact, to); });
    }
    Result<NerveValue> readField(NerveAgent agent, NerveFact field, uint32_t row) const {
        return detail::fetch<NerveValue>([&](auto* to) { return nerve_get_field(get(), agent, field, row, to); });
    }
    // Of a watch with rows, the first; absent if there is none.
    Result<NerveValue> read(NerveAgent agent, const Watch& watch) const {
        return detail::fetch<NerveValue>(
            [&](auto* to) { return nerve_watch_read(get(), agent, watch.get(), to, 1, nullptr); });
    }
    Result<std::vector<NerveValue>> readRows(NerveAgent agent, const Watch& watch) const {
        return detail::fetchAll<std::vector<NerveValue>>(
            [&](auto... buffer) { return nerve_watch_read(get(), agent, watch.get(), buffer...); });
    }
    Result<std::vector<NerveProp>> props(NerveAgent agent) const {
        return detail::fetchAll<std::vector<NerveProp>>(
            [&](auto... buffer) { return nerve_props(get(), agent, buffer...); });
    }
    Result<NerveValue> believed(NerveAgent agent, NerveEntity about, NerveFact fact, uint32_t row = 0) const {
        return detail::fetch<NerveValue>([&](auto* to) { return nerve_prop_get(get(), agent, about, fact, row, to); });
    }

    Result<std::string> save() const {
        return detail::fetchAll<std::string>([&](auto... buffer) { return nerve_world_save(get(), buffer...); });
    }
    Result<std::string> save(NerveAgent agent) const {
        return detail::fetchAll<std::string>([&](auto... buffer) { return nerve_agent_save(get(), agent, buffer...); });
    }
    Result<Bytes> saveBytes() const {
        return detail::fetchAll<Bytes>([&](auto... buffer) { return nerve_world_save_bytes(get(), buffer...); });
    }
    Result<Bytes> saveBytes(NerveAgent agent) const {
        return detail::fetchAll<Bytes>([&](auto... buffer) { return nerve_agent_save_bytes(get(), agent, buffer...); });
    }
    Status restore(std::string_view saved, const NerveRestoreOptions* options = nullptr) {
        NerveError error{};
        return {nerve_world_restore_with(get(), saved.data(), saved.size(), options, &error), error};
    }
    Status restore(const Bytes& saved, const NerveRestoreOptions* options = nullptr) {
        return restore(textOf(saved), options);
    }
    Result<NerveAgent> restoreAgent(std::string_view saved, const NerveRestoreOptions* options = nullptr) {
        NerveAgent agent{};
        NerveError error{};
        const NerveStatus status = nerve_agent_restore_with(get(), saved.data(), saved.size(), options, &agent, &error);
        return {{status, error}, agent};
    }
    Result<NerveAgent> restoreAgent(const Bytes& saved, const NerveRestoreOptions* options = nullptr) {
        return restoreAgent(textOf(saved), options);
    }

    Status reload(const Program& changed, const NerveRestoreOptions* options = nullptr) {
        NerveError error{};
        const NerveStatus status = nerve_world_reload(get(), changed.get(), options, &error);
        if (status == NERVE_OK)
            hold(changed);
        return {status, error};
    }
    // The world has moved to this program behind the wrapper's back, by the live link or nerve_world_swap_program().
    void hold(const Program& current) {
        if (m_state)
            m_state->program = current;
    }

    Result<uint64_t> hash() const {
        return detail::fetch<uint64_t>([&](auto* to) { return nerve_world_hash(get(), to); });
    }
    Result<Bytes> snapshot() const {
        return detail::fetchAll<Bytes>([&](auto... buffer) { return nerve_world_snapshot(get(), buffer...); });
    }
    Status rollBack(const Bytes& earlier) { return nerve_world_roll_back(get(), earlier.data(), earlier.size()); }

private:
    struct State {
        State() = default;
        State(const State&) = delete;
        ~State() { nerve_world_destroy(world); }

        Program program;
        std::map<std::string, std::shared_ptr<void>> callbacks;
        NerveWorld* world = nullptr;
    };

    static std::string_view textOf(const Bytes& bytes) {
        return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
    }

    template <class Answer, class Call>
    static Answer relay(void* function, const Call* call) noexcept {
        return (*static_cast<std::function<Answer(const Call&)>*>(function))(*call);
    }

    // The old function is dropped only once the library has let go of it.
    template <class Function, class Bind>
    Status keep(const std::string& key, Function function, Bind bind) {
        std::shared_ptr<void> kept = function ? std::make_shared<Function>(std::move(function)) : nullptr;
        const NerveStatus status = bind(kept.get());
        if (status == NERVE_OK)
            m_state->callbacks[key] = std::move(kept);
        if (status != NERVE_ERROR_ARGUMENT || !get())
            return status;
        NerveError error{};
        ("the export has no " + key).copy(error.message, sizeof error.message - 1);
        return {status, error};
    }

    std::unique_ptr<State> m_state;
};

} // namespace nervepp

#endif
