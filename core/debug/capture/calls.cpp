#include "core/debug/capture/calls.h"

namespace nerve::debug {
namespace {

using api::Call;
using List = Translation::List;

NerveAgent agentOf(NerveWorld* world, NerveEntity entity) {
    NerveAgent agent{};
    nerve_find_agent(world, entity, &agent);
    return agent;
}

NerveEntity entityIn(const NerveValue& value) {
    return value.type == NERVE_ENTITY ? value.as.entity : NERVE_NO_ENTITY;
}

void repeatSound(NerveWorld* world, NerveAgent source, const link::Record& record, NerveEvent call) {
    constexpr std::size_t fixedValues = 3;
    if (record.values.size() < fixedValues + record.number)
        return;
    const std::span<const NerveValue> rest = std::span(record.values).subspan(fixedValues);
    std::vector<NerveEntity> about;
    for (const NerveValue& value : rest.subspan(record.number))
        about.push_back(entityIn(value));
    const NerveVector reach = record.values[1].as.vector;
    const NerveSound sound{.source = source,
                           .position = record.values[0].as.vector,
                           .radius = reach.x,
                           .muffling = reach.y,
                           .call = call,
                           .arguments = rest.data(),
                           .argument_count = call.id == 0 ? 0 : record.number,
                           .about = about.data(),
                           .about_count = about.size(),
                           .stimulus = entityIn(record.values[2])};
    nerve_make_sound(world, &sound);
}

} // namespace

void repeatCall(NerveWorld* world, link::Record& record, const Translation& translation) {
    translation.toPlayed(record.values);
    const NerveAgent agent = agentOf(world, record.entity);
    const NerveValue first = record.value(0);
    const NerveValue second = record.value(1);
    const auto text = [&](std::size_t index) { return std::string(record.text(index)); };
    const auto id = [&](List list) { return translation(list, record.id); };
    switch (static_cast<Call>(record.op)) {
    case Call::set:
        nerve_set_field(world, agent, {id(List::facts)}, record.number, first);
        break;
    case Call::setGraphVariable:
        nerve_set_graph_variable(world, agent, text(0).c_str(), first);
        break;
    case Call::postEvent:
        nerve_post_event(world, agent, {id(List::events)}, record.values.data(), record.values.size());
        break;
    case Call::bindSlot:
        nerve_bind_slot(world, agent, text(0).c_str(), record.text(1).empty() ? nullptr : text(1).c_str());
        break;
    case Call::writeProp:
        if (record.number <= NERVE_NEUTRAL && record.id <= NERVE_ORPHANED)
            nerve_prop_write(
                world, agent,
                {entityIn(first), static_cast<NerveFaction>(record.number), static_cast<NervePropStatus>(record.id)});
        break;
    case Call::setProp:
        nerve_prop_set(world, agent, entityIn(first), {id(List::facts)}, record.number, second);
        break;
    case Call::tellProp:
        nerve_prop_tell(world, agent, agentOf(world, entityIn(first)), entityIn(second));
        break;
    case Call::notice:
        nerve_notice(world, agent, entityIn(first), second.as.vector, {id(List::events)});
        break;
    case Call::passThrough:
        nerve_pass_through(world, agent, first.as.vector);
        break;
    case Call::makeSound:
        repeatSound(world, agent, record, {id(List::events)});
        break;
    case Call::postJob:
        if (!record.values.empty())
            nerve_post_job(world, agent, {id(List::jobs)}, first, record.values.data() + 1, record.values.size() - 1);
        break;
    case Call::switchRule:
        nerve_switch_rule(world, agent, text(0).c_str(), text(1).c_str(), record.id != 0);
        break;
    default:
        break;
    }
}

} // namespace nerve::debug
