#include "core/exchange/btcpp_export/blackboard.h"

namespace nerve::btcpp_export {

Key& Keys::add(Key key) {
    key.id = ids.take(key.name);
    Key& added = list.emplace_back(std::move(key));
    m_byName.emplace(added.name, &added);
    return added;
}

Key* Keys::find(std::string_view name) {
    const auto found = m_byName.find(name);
    return found == m_byName.end() ? nullptr : found->second;
}

Blackboard::Blackboard(Keys& agent, bool isTop) : m_agent(agent), m_isTop(isTop) {
    if (isTop)
        m_own.ids = agent.ids;
}

Key* Blackboard::find(std::string_view name, bool ofAgent) {
    Key* own = ofAgent ? nullptr : m_own.find(name);
    return own ? own : m_agent.find(name);
}

Key& Blackboard::temporary(const std::string& wish, expr::Type type) {
    return m_own.list.emplace_back(Key{.id = m_own.ids.take(wish), .type = type, .owner = "(export)"});
}

std::string Blackboard::spell(const Key& key) const {
    return m_isTop || !key.owner.empty() ? key.id : "@" + key.id;
}

std::string Blackboard::spellForSubtree(Key& key) {
    if (m_isTop || !key.owner.empty())
        return key.id;
    for (const auto& [other, port] : m_borrowed)
        if (other == &key)
            return port;
    return m_borrowed.emplace_back(&key, m_own.ids.take(key.id)).second;
}

std::string keyNameOfSlot(const std::string& slot) {
    return "slot " + slot;
}

} // namespace nerve::btcpp_export
