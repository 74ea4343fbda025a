#include "tests/core/link/camp.h"

#include "core/base/text.h"

namespace nerve::test {

Project campProject(double threshold) {
    return projectFrom(R"(`name`: `camp`, `up`: `y`,
        `vocabulary`: {`enumerations`: [{`name`: `Arm`, `members`: [`pike`, `bow`]}],
                       `attributes`: [{`name`: `danger`, `default`: 0}, {`name`: `arm`, `type`: `Arm`}],
                       `queries`: [{`name`: `cornered`, `stand_in`: false}],
                       `actions`: [{`name`: `fight`, `parameters`: [{`name`: `with`, `type`: `Arm`}]}, {`name`: `flee`}]},
        `teams`: [{`name`: `watch`}],
        `parameters`: [{`name`: `threshold`, `value`: )" +
                       formatNumber(threshold) + R"(}],
        `graphs`: [{`name`: `main`, `root`: `top`, `nodes`: [
            {`id`: `top`, `type`: `reactive_selector`, `children`: [`flee`, `fight`]},
            {`id`: `flee`, `type`: `action`, `action`: `flee`, `guard`: `danger > threshold and not (cornered() ?? false)`,
             `guard_aborts`: `self`},
            {`id`: `fight`, `type`: `action`, `action`: `fight`, `arguments`: {`with`: `arm`}}]}],
        `brains`: [{`name`: `guard`, `graphs`: [`main`]}],
        `kinds`: [{`name`: `guard`, `brain`: `guard`}])");
}

OwnedLink linkTo(NerveWorld* world, NerveLinkConfig config) {
    config.size = sizeof config;
    NerveLink* link = nullptr;
    if (const NerveStatus status = nerve_link_create(world, &config, &link); status != NERVE_OK)
        throw std::runtime_error(nerve_status_text(status));
    return OwnedLink(link);
}

std::string captureOf(NerveLink* link) {
    std::size_t size = 0;
    nerve_link_copy_capture(link, nullptr, 0, &size);
    std::string bytes(size, ' ');
    if (const NerveStatus status = nerve_link_copy_capture(link, bytes.data(), size, &size); status != NERVE_OK)
        throw std::runtime_error(nerve_status_text(status));
    return bytes;
}

Camp::Camp(NerveLinkConfig config, const Project& project) : Game(project), guard(spawn(guardId, "guard")) {
    config.user = this;
    config.reloaded = [](void* user, NerveProgram* reloaded) {
        static_cast<Camp*>(user)->program.reset(reloaded);
        ++static_cast<Camp*>(user)->reloads;
    };
    link = linkTo(world.get(), config);
    nerve_link_name(link.get(), guardId, "Ada");
    nerve_bind_query(
        world.get(), nerve_find_query(program.get(), "cornered"),
        [](void*, const NerveQueryCall*) { return nerve_bool(false); }, nullptr);
}

std::string Camp::frame() {
    NerveValue bow{};
    nerve_find_member(program.get(), "Arm", "bow", &bow);
    set(guard, "arm", bow);
    set(guard, "danger", frames);
    set(guard, "position", nerve_vector(-100 + frames, 7, 2000));
    time = std::int64_t{100} * frames++;
    return tick(guard);
}

void Camp::play(int count) {
    for (int i = 0; i < count; ++i)
        frame();
}

} // namespace nerve::test
