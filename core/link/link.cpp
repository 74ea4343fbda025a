// The functions of nerve_link.h.
#include "core/api/objects.h"
#include "core/base/file.h"
#include "core/link/conversation.h"
#include "core/link/socket.h"

#include <cmath>

struct NerveLink {
    static std::optional<nerve::link::Reel> reelFor(const NerveLinkConfig& wishes) {
        constexpr std::size_t usualBytes = std::size_t{256} << 20U;
        if (!wishes.capture)
            return std::nullopt;
        return nerve::link::Reel(wishes.keep_time, wishes.keep_bytes > 0 ? wishes.keep_bytes : usualBytes);
    }

    NerveLink(NerveWorld& linked, const NerveLinkConfig& wishes)
        : recorder(linked, reelFor(wishes)), world(linked), config(wishes) {}

    nerve::link::Recorder recorder;
    NerveWorld& world;
    NerveLinkConfig config;
    std::optional<nerve::link::LoopbackSocket> socket;
    std::optional<nerve::link::Conversation> conversation;
    bool isUpdating = false;
    NerveLinkState state = NERVE_LINK_ALONE;
};

namespace {

NerveStatus admitLink(const NerveLink* link, bool hasArguments = true) {
    return nerve::api::admit(link && hasArguments ? &link->world : nullptr, nerve::api::Access::change);
}

// Not from the conversation's own callbacks.
NerveStatus hangUp(NerveLink* link, bool hasArguments) {
    const NerveStatus status = admitLink(link, hasArguments);
    if (status != NERVE_OK || link->isUpdating)
        return status == NERVE_OK ? NERVE_ERROR_PHASE : status;
    link->conversation.reset();
    link->socket.reset();
    link->state = NERVE_LINK_ALONE;
    return NERVE_OK;
}

NerveStatus captureOf(NerveLink* link, bool hasArguments, std::string& bytes) {
    if (const NerveStatus status = admitLink(link, hasArguments); status != NERVE_OK)
        return status;
    if (!link->recorder.captures())
        return NERVE_ERROR_NOT_FOUND;
    bytes = link->recorder.capture();
    return bytes.empty() ? NERVE_ERROR_MEMORY : NERVE_OK;
}

} // namespace

NerveStatus nerve_link_create(NerveWorld* world, const NerveLinkConfig* config, NerveLink** link) {
    // The first release's config ends here; a later library reads no further than `size` says.
    constexpr std::size_t smallestLinkConfig = offsetof(NerveLinkConfig, user) + sizeof(void*);
    if (link)
        *link = nullptr;
    if (!link || (config && config->size < smallestLinkConfig))
        return NERVE_ERROR_ARGUMENT;
    if (const NerveStatus status = nerve::api::admit(world, nerve::api::Access::change); status != NERVE_OK)
        return status;
    NerveLinkConfig wishes{};
    if (config)
        std::memcpy(&wishes, config, std::min(config->size, sizeof wishes));
    if (wishes.keep_time < 0)
        return NERVE_ERROR_RANGE;
    if (std::exchange(world->hasLink, true))
        return NERVE_ERROR_DUPLICATE;
    *link = new NerveLink(*world, wishes);
    return NERVE_OK;
}

void nerve_link_destroy(NerveLink* link) {
    if (link)
        link->world.hasLink = false;
    delete link;
}

NerveStatus nerve_link_name(NerveLink* link, NerveEntity entity, const char* name) {
    const NerveStatus status = admitLink(link, name && entity != NERVE_NO_ENTITY);
    if (status == NERVE_OK)
        link->recorder.name(entity, name);
    return status;
}

NerveStatus nerve_link_map(NerveLink* link, const NerveLinkMap* map) {
    if (const NerveStatus status = admitLink(link, map && map->tiles); status != NERVE_OK)
        return status;
    if (std::max(map->width - 1, map->height - 1) >= nerve::link::maxMapSide || map->tile_size < 0 ||
        !std::isfinite(map->tile_size + map->origin.x + map->origin.y + map->origin.z))
        return NERVE_ERROR_RANGE;
    link->recorder.setMap(*map);
    return NERVE_OK;
}

NerveStatus nerve_link_connect(NerveLink* link, uint16_t port) {
    if (!nerve::link::LoopbackSocket::isAvailable())
        return NERVE_ERROR_NOT_FOUND;
    const NerveStatus status = hangUp(link, true);
    if (status == NERVE_OK)
        link->conversation.emplace(link->world, link->recorder, link->config,
                                   link->socket.emplace(port == 0 ? std::uint16_t{NERVE_LINK_PORT} : port).carrier());
    return status;
}

NerveStatus nerve_link_carry(NerveLink* link, const NerveLinkCarrier* carrier) {
    const NerveStatus status = hangUp(link, !carrier || (carrier->send && carrier->receive));
    if (status == NERVE_OK && carrier)
        link->conversation.emplace(link->world, link->recorder, link->config, *carrier);
    return status;
}

NerveLinkState nerve_link_update(NerveLink* link) {
    if (admitLink(link) != NERVE_OK || std::exchange(link->isUpdating, true))
        return link ? link->state : NERVE_LINK_ALONE;
    if (link->conversation)
        link->state = link->conversation->update();
    else
        link->recorder.endFrame();
    link->isUpdating = false;
    return link->state;
}

NerveStatus nerve_link_write_capture(NerveLink* link, const char* path, NerveError* error) {
    std::string bytes;
    if (const NerveStatus status = captureOf(link, path != nullptr, bytes); status != NERVE_OK)
        return nerve::api::fail(status,
                                status == NERVE_ERROR_NOT_FOUND ? "the link was created without `capture`"
                                                                : nerve_status_text(status),
                                error);
    const nerve::Diagnostics problems = nerve::writeFile(path, bytes);
    return nerve::api::fail(problems.hasErrors() ? NERVE_ERROR_FILE : NERVE_OK, problems.errorText(), error);
}

NerveStatus nerve_link_copy_capture(NerveLink* link, void* buffer, size_t capacity, size_t* size) {
    std::string bytes;
    if (const NerveStatus status = captureOf(link, size != nullptr, bytes); status != NERVE_OK)
        return status;
    *size = bytes.size();
    if (!buffer || capacity < bytes.size())
        return NERVE_ERROR_RANGE;
    std::memcpy(buffer, bytes.data(), bytes.size());
    return NERVE_OK;
}
