#pragma once

#include "core/base/json.h"

namespace nerve {

inline Json jsonListOf(const std::vector<std::string>& texts) {
    Json list = Json::array();
    for (const std::string& text : texts)
        list.push(text);
    return list;
}

} // namespace nerve
