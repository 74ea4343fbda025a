// The slow queries that an agent is waiting for, wherever their tickets are kept.
#pragma once

#include "core/runtime/agent.h"

namespace nerve::runtime::save {

struct Question {
    std::uint32_t query;
    expr::Cell* cells; // the ticket, and then the arguments
};

std::vector<Question> questionsOf(const Agent& agent);
// Forgets those of places that no node is searching, as an abort would have.
void forgetIdleQuestions(const Schema& schema, const Agent& agent);

} // namespace nerve::runtime::save
