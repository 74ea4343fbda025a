#include "core/sim/packed_state.h"

#include <cstring>

namespace nerve::sim {
namespace {

template <class T, class Record>
concept Is = std::same_as<std::remove_const_t<T>, Record>;

// The bindings list every member, so that adding one without packing it does not compile.
void transfer(auto& io, Is<Intent> auto& intent) {
    auto& [a, b, c, d, e, f, g, h, i, j] = intent;
    io(a, b, c, d, e, f, g, h, i, j);
}

void transfer(auto& io, Is<Body> auto& body) {
    auto& [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, aa, ab, ac, ad, ae, af, ag, ah,
           ai, aj, ak, al, am, an, ao, ap] = body;
    io(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, aa, ab, ac, ad, ae, af, ag, ah, ai,
       aj, ak, al, am, an, ao, ap);
}

void transfer(auto& io, Is<Sound> auto& sound) {
    auto& [a, b, c, d, e, f, g] = sound;
    io(a, b, c, d, e, f, g);
}

void transfer(auto& io, Is<Claim> auto& claim) {
    auto& [a, b, c] = claim;
    io(a, b, c);
}

void transfer(auto& io, Is<Outcome> auto& outcome) {
    auto& [a, b] = outcome;
    io(a, b);
}

void transfer(auto& io, Is<Event> auto& event) {
    auto& [a, b, c, d, e, f, g, h, i] = event;
    io(a, b, c, d, e, f, g, h, i);
}

void transfer(auto& io, Is<State> auto& state) {
    auto& [a, b, c, d, e, f, g, h, i, j] = state;
    io(a, b, c, d, e, f, g, h, i, j);
}

template <class T>
concept List = requires(T list) {
    list.size();
};

struct Packer {
    std::vector<std::byte>& out;

    void operator()(const auto&... values) { (put(values), ...); }

    template <class T>
    void put(const T& value) {
        if constexpr (std::is_trivially_copyable_v<T>) {
            const std::span bytes = std::as_bytes(std::span(&value, 1));
            out.insert(out.end(), bytes.begin(), bytes.end());
        } else if constexpr (List<T>) {
            put(static_cast<std::uint32_t>(value.size()));
            for (const auto& item : value)
                put(item);
        } else {
            transfer(*this, value);
        }
    }

    void put(const std::pair<const std::uint64_t, int>& entry) { (*this)(entry.first, entry.second); }
};

struct Unpacker {
    std::span<const std::byte>& bytes;

    void operator()(auto&... values) { (get(values), ...); }

    template <class T>
    T next() {
        T value{};
        get(value);
        return value;
    }

    template <class T>
    void get(T& value) {
        if constexpr (std::is_trivially_copyable_v<T>) {
            std::memcpy(&value, bytes.data(), sizeof value);
            bytes = bytes.subspan(sizeof value);
        } else if constexpr (List<T>) {
            for (auto left = next<std::uint32_t>(); left > 0; --left)
                value.push_back(next<typename T::value_type>());
        } else {
            transfer(*this, value);
        }
    }

    void get(std::map<std::uint64_t, int>& entries) {
        for (auto left = next<std::uint32_t>(); left > 0; --left)
            get(entries[next<std::uint64_t>()]);
    }
};

} // namespace

void packState(const State& state, std::vector<std::byte>& out) {
    Packer{out}(state);
}

State unpackState(std::span<const std::byte>& bytes) {
    return Unpacker{bytes}.next<State>();
}

} // namespace nerve::sim
